/// Headers that may hold a secret, and the hosts that may see them.
package struct PrivateHeaders: Sendable {
    package var lines: [String] = []
    /// Each is `host`, `host:port` or `*`.
    package var hosts: [String] = []
    /// The lists that came from the network.
    package var origins: [WebAddress] = []

    package init() {}

    package func lines(for address: WebAddress) -> [String] {
        let namesOfAddress = ["*", address.host, address.authority, address.asciiAuthority]
        let isNamed = hosts.contains { namesOfAddress.contains($0.lowercased()) }
        let servedAList = origins.contains { Self.maySee(address, whatWasSentTo: $0) }
        guard isNamed || servedAList else { return [] }
        return lines
    }

    /// Whether the user has asked for a part of what is at this address.
    package func asksForRange(at address: WebAddress) -> Bool {
        lines(for: address).contains { HeaderLine($0).isRange }
    }

    /// The same host and port, and never a step down from https.
    static func maySee(_ address: WebAddress, whatWasSentTo origin: WebAddress) -> Bool {
        let stepsDown = origin.isSecure && !address.isSecure
        return address.asciiAuthority == origin.asciiAuthority && !stepsDown
    }
}
