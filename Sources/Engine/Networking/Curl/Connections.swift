import CCurl
import Platform
import Support

/// One of libcurl's connections, and how long it has been silent.
final class Connection {
    let socket: curl_socket_t
    /// Whether a reply has come over it in HTTP/2, so that it outlives a request that is given up.
    private(set) var isMultiplexed: Bool = false
    /// Known from its first request on.
    private(set) var distance: Distance?
    private(set) var lastHeard: Seconds = Uptime.now
    /// When the first request was sent after which nothing has come. It may have been cancelled since.
    private(set) var unansweredSince: Seconds?
    private let openedAt: Seconds = Uptime.now

    init(_ socket: curl_socket_t) {
        self.socket = socket
    }

    var isEstablished: Bool { distance != nil }

    func noteEstablished() {
        if distance == nil { distance = Distance(handshake: Uptime.now - openedAt) }
    }

    func noteRequest() {
        if unansweredSince == nil { unansweredSince = Uptime.now }
    }

    func noteAnswer() {
        lastHeard = Uptime.now
        unansweredSince = nil
    }

    func noteReply(after wait: Seconds, isHTTP2: Bool) {
        isMultiplexed = isHTTP2
        let shortest = min(wait, distance?.latency ?? .infinity)
        distance?.latency = shortest
    }
}

/// The connections that libcurl has open. It offers no way to drop one, but it does check a socket before it uses
/// that again, so a connection is given up by shutting its socket down.
final class Connections {
    private var bySocket: [curl_socket_t: Connection] = [:]

    var all: [Connection] { Array(bySocket.values) }

    func noteOpened(_ socket: curl_socket_t) {
        bySocket[socket] = Connection(socket)
    }

    func noteClosed(_ socket: curl_socket_t) {
        bySocket[socket] = nil
    }

    /// The port is all that libcurl tells of the connection that it has chosen for a request.
    func connection(fromPort port: Int32) -> Connection? {
        bySocket.values.first { socket_local_port($0.socket) == port }
    }

    /// Once libcurl has closed a socket, its number may be another's.
    func isOpen(_ connection: Connection) -> Bool {
        bySocket[connection.socket] === connection
    }

    func giveUp(_ connection: Connection) {
        guard isOpen(connection) else { return }
        shutdown(connection.socket, Int32(SHUT_RDWR))
        bySocket[connection.socket] = nil
    }
}
