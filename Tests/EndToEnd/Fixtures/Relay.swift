import Foundation
import Harness
import Platform
import Support

/// Passes connections on to a port on loopback, and can make them go silent as a change of network does.
final class Relay {
    private struct Line {
        let client: Descriptor
        let server: Descriptor
    }

    private struct State {
        var live: [Line] = []
        /// They stay open, and carry nothing.
        var silent: [Line] = []
        var connectionCount = 0
        var isStopped = false
    }

    let port: Int
    private let state = Locked(State())

    init(to serverPort: Int) throws {
        let listener = try LoopbackListener()
        port = listener.port
        Thread.start("relay") { [state] in
            while !state.current.isStopped {
                let sockets = state.current.live.flatMap { [$0.client, $0.server] }
                let readable = Poll.wait(reading: sockets + [listener.descriptor], until: Uptime.now + 0.1)
                state.withLock { state in
                    state.live = state.live.filter { Self.carry(along: $0, readable: readable) }
                    guard let client = try? listener.accept(), let server = try? Self.connect(to: serverPort) else {
                        return
                    }
                    state.live.append(Line(client: client, server: server))
                    state.connectionCount += 1
                }
            }
        }
    }

    deinit {
        state.withLock { $0.isStopped = true }
    }

    var connectionCount: Int { state.current.connectionCount }

    /// Later connections work.
    func silenceOpenConnections() {
        state.withLock { state in
            state.silent += state.live
            state.live = []
        }
    }

    /// Returns whether the line is still open.
    private static func carry(along line: Line, readable: Set<Int32>) -> Bool {
        for (source, target) in [(line.client, line.server), (line.server, line.client)]
        where readable.contains(source.number) {
            guard let bytes = try? source.read(upTo: 65_536), !bytes.isEmpty else { return false }
            _ = send(target.number, bytes, bytes.count, Int32(MSG_NOSIGNAL))
        }
        return true
    }

    private static func connect(to port: Int) throws -> Descriptor {
        let server = try Descriptor.tcpSocket()
        try server.connect(toLoopbackPort: port)
        return server
    }
}
