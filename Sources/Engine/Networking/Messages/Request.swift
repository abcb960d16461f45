import Support

package struct Request: Equatable, Sendable {
    /// How long a request waits before it is sent.
    package enum Delay: Equatable, Sendable {
        case immediate
        case alone(Seconds)
        /// Every other request to the same host waits too.
        case withWholeHost(Seconds)
    }

    /// Header lines about a file that is partly or wholly here, such as `Range: bytes=100-`. They mean nothing
    /// anywhere else, so they go only to the address that the file came from, wherever in the redirects that is.
    package struct Condition: Equatable, Sendable {
        package let lines: [String]
        /// The fingerprint of that address. Without one the lines hold for any file, and go to every address.
        private let origin: String?
        private let skipsFirstHost: Bool

        package init(_ lines: [String], origin: String? = nil, skipsFirstHost: Bool = false) {
            self.lines = lines
            self.origin = origin
            self.skipsFirstHost = skipsFirstHost
        }

        fileprivate func holds(at route: Route) -> Bool {
            if skipsFirstHost, !route.hasLeftFirstHost { return false }
            guard let origin else { return true }
            return route.address.has(fingerprint: origin)
        }
    }

    package let route: Route
    package let condition: Condition?
    package let acceptsCompression: Bool
    /// A delayed request starts out held up, and no event says so: whoever delays it knows the reason.
    package let delay: Delay

    package init(_ address: WebAddress) {
        self.init(along: Route(address))
    }

    /// Starts where the route has got to, without asking for its redirects again.
    package init(
        along route: Route, condition: Condition? = nil, acceptsCompression: Bool = true, delay: Delay = .immediate
    ) {
        self.route = route
        self.condition = condition
        self.acceptsCompression = acceptsCompression
        self.delay = delay
    }

    package var asksForRange: Bool {
        condition?.lines.contains { HeaderLine($0).isRange } ?? false
    }

    /// Those for the step of the route that has been reached. The user's own come first.
    func headers(at route: Route, privateHeaders: PrivateHeaders) -> [HeaderLine] {
        var lines = route.lines(of: privateHeaders).map(HeaderLine.init)
        if let condition, condition.holds(at: route) {
            lines += condition.lines.map(HeaderLine.init)
        }
        if lines.contains(where: { $0.name == "accept-encoding" }) { return lines }
        // A range counts the bytes of the file, so it cannot be mixed with compression.
        let asksForRange = lines.contains(where: \.isRange)
        let everyCompression = Compression.allCases.map(\.rawValue).joined(separator: ", ")
        let accepted = acceptsCompression && !asksForRange ? everyCompression : "identity"
        return lines + [HeaderLine("Accept-Encoding: \(accepted)")]
    }
}

/// `Name: value`.
struct HeaderLine {
    let text: String

    init(_ text: String) {
        self.text = text
    }

    /// In lower case.
    var name: String { text.prefix { $0 != ":" }.lowercased() }
    var isRange: Bool { name == "range" }
    var value: String { text.drop { $0 != ":" }.dropFirst().trimmed }
}
