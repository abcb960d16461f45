import Foundation
import Support

/// A listening socket on 127.0.0.1, at a port the system picks.
package final class LoopbackListener: Sendable {
    /// Connections that may wait to be accepted: more than any run opens at once.
    private static let backlog: Int32 = 512

    package let descriptor: Descriptor
    package let port: Int

    package init() throws {
        let listener = try Descriptor.tcpSocket()
        listener.stopBlocking()
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        try withUnsafeMutablePointer(to: &address) { pointer in
            try pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) { generic in
                guard bind(listener.number, generic, length) == 0 else { throw Failure.system() }
                guard listen(listener.number, Self.backlog) == 0 else { throw Failure.system() }
                // This fills in the port that the system picked.
                guard getsockname(listener.number, generic, &length) == 0 else { throw Failure.system() }
            }
        }
        descriptor = listener
        port = Int(UInt16(bigEndian: address.sin_port))
    }

    /// Nil when nobody is waiting.
    package func accept() throws -> Descriptor? {
        let number = Foundation.accept(descriptor.number, nil, nil)
        if number < 0, errno == EAGAIN || errno == ECONNABORTED { return nil }
        let connection = try Descriptor(owning: number)
        connection.keepFromChildren()
        connection.stopBlocking()
        var enabled: Int32 = 1
        setsockopt(number, Int32(IPPROTO_TCP), TCP_NODELAY, &enabled, socklen_t(MemoryLayout<Int32>.size))
        return connection
    }
}

extension Descriptor {
    /// Makes closing this socket send a reset.
    package func resetOnClose() {
        var immediate = linger(l_onoff: 1, l_linger: 0)
        setsockopt(number, SOL_SOCKET, SO_LINGER, &immediate, socklen_t(MemoryLayout<linger>.size))
    }
}
