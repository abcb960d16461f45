import Foundation
import Platform
import Support

/// A real HTTP server on 127.0.0.1 behind a pretend link. The demo, the lessons, the tests and the benchmarks use it.
package final class LoopbackServer: Sendable {
    package typealias Handler = @Sendable (Visit) -> Reply

    package let port: Int
    private let log: Locked<[Visit]> = Locked([])
    private let isStopped: Locked<Bool> = Locked(false)
    private let wakeUp: WakeUp

    package init(link: Link = .unlimited, keepsLog: Bool = true, handler: @escaping Handler) throws {
        let listener = try LoopbackListener()
        port = listener.port
        wakeUp = try WakeUp()
        let logToKeep = keepsLog ? log : nil
        // The thread does not hold the server, so that letting go of the server stops it.
        Thread.start("server") { [isStopped, wakeUp] in
            let loop = ServerLoop(listener: listener, link: link, wakeUp: wakeUp, log: logToKeep, handler: handler)
            while !isStopped.current {
                loop.turn()
            }
        }
    }

    deinit {
        isStopped.withLock { $0 = true }
        wakeUp.ring()
    }

    /// In the order they arrived.
    package var visits: [Visit] { log.current }
    package var bytesSent: Int { visits.reduce(0) { $0 + $1.bytesSent } }

    package func url(_ path: String) -> String {
        "http://127.0.0.1:\(port)\(path)"
    }
}
