import Support

/// What the replies so far have shown of each host.
struct KnownHosts {
    private struct Host {
        var speaksHTTP2: Bool = false
        /// How long each of its latest files would have taken with the line to itself.
        var lineTimes: Recent<Seconds> = Recent(limit: 12)
    }

    /// Far more than are on a screen.
    private static let hostLimit: Int = 256
    /// Smaller files are there so soon that a head start would only delay the others.
    private static let smallestSlowFile: Int = 100_000
    /// It is all that the other rows can lose, if the first turns out to be silent.
    private static let longestHeadStart: Seconds = 1

    /// By authority.
    private var hosts: RecentlyUsed<String, Host> = RecentlyUsed(budget: Self.hostLimit)

    /// True too of one that has not replied yet.
    func maySpeakHTTP2(_ address: WebAddress) -> Bool {
        hosts[address.authority]?.speaksHTTP2 ?? address.isSecure
    }

    /// How long the first of several requests should have the line to itself. An HTTP/2 server takes care of that.
    func headStart(at address: WebAddress) -> Seconds {
        guard let host = hosts[address.authority], !host.speaksHTTP2, let usual = host.lineTimes.values.middleValue
        else { return 0 }
        return min(usual, Self.longestHeadStart)
    }

    mutating func noteReply(from address: WebAddress, isHTTP2: Bool) {
        var host = hosts[address.authority] ?? Host()
        host.speaksHTTP2 = isHTTP2
        hosts.insert(host, for: address.authority, cost: 1)
    }

    mutating func noteBody(from address: WebAddress, size: Int, lineTime: Seconds) {
        guard var host = hosts[address.authority] else { return }
        let isSlow = size >= Self.smallestSlowFile
        host.lineTimes.append(isSlow ? lineTime : 0)
        hosts.insert(host, for: address.authority, cost: 1)
    }
}
