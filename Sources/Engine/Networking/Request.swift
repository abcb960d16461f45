import Support

package struct Request: Sendable {
    package let address: WebAddress
    /// Lines such as `Range: bytes=100-`. They go with every redirect, so they must not be secret.
    package var headers: [String] = []
    /// Whether a transfer that breaks in the middle of its body may begin again, with a new `response` event.
    package var mayRestart: Bool = true

    package init(_ address: WebAddress) {
        self.address = address
    }
}

package enum TransferEvent: Sendable {
    /// The reply at the end of any redirects and retries. Its status is 2xx, 304 or 416.
    case response(Response)
    case body([UInt8])
    /// Nothing is arriving, for the reason given, until the next response or body.
    case heldUp(String)
    case finished
    case failed(Failure)
}

package struct NetworkSettings: Sendable {
    /// For connecting and for stalls. Slow progress never times out.
    package var timeout: Seconds = 20
    /// Transfers that waited for a server come back no more than this many at a time.
    package var concurrency: Int = 6
    package var certificateFile: String?
    /// Off for the program's own server, which no proxy could reach.
    package var usesProxy: Bool = true
    package var privateHeaders: PrivateHeaders = PrivateHeaders()

    package init() {}
}

/// Headers that may hold a secret, and the hosts that may see them.
package struct PrivateHeaders: Sendable {
    package var lines: [String] = []
    /// Each is `host`, `host:port` or `*`.
    package var hosts: [String] = []
    /// The lists that came from the network.
    package var origins: [WebAddress] = []

    package init() {}

    package func lines(for address: WebAddress) -> [String] {
        let isNamed = hosts.contains { ["*", address.host, address.authority].contains($0.lowercased()) }
        return isNamed || origins.contains { Self.maySee(address, whatWasSentTo: $0) } ? lines : []
    }

    /// The same host and port, and never a step down from https.
    static func maySee(_ address: WebAddress, whatWasSentTo origin: WebAddress) -> Bool {
        address.authority == origin.authority && (address.isSecure || !origin.isSecure)
    }
}
