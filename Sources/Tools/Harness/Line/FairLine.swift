import Foundation
import Platform
import Support

/// A relay in front of a port on loopback, which gives it the distance and the speed of a real line.
///
/// Each direction takes half a round trip, and connecting takes one more. All connections share one short queue, and
/// what does not fit in it waits at the sender. Nothing is lost, and there is no slow start.
package final class FairLine: Sendable {
    package struct Traffic: Sendable {
        /// From the server, whether or not the client was still there to read them.
        package var byteCount: Int = 0
        package var connectionCount: Int = 0
        /// When the last byte that is on its way, in either direction, arrives.
        var busyUntil: Seconds = 0
    }

    package let port: Int
    private let loop: LineLoop

    package init(to serverPort: Int, bitsPerSecond: Double, roundTrip: Seconds) throws {
        let listener = try LoopbackListener()
        port = listener.port
        loop = try LineLoop(from: listener, to: serverPort, bitsPerSecond: bitsPerSecond, roundTrip: roundTrip)
        Thread.start("line") { [loop] in loop.run() }
    }

    deinit {
        loop.stop()
    }

    /// All that has crossed so far.
    package var traffic: Traffic { loop.traffic.current }

    /// Whether nothing has been on its way for so long.
    package func isQuiet(for duration: Seconds) -> Bool {
        Uptime.now - traffic.busyUntil >= duration
    }
}
