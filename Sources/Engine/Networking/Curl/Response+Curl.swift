import Support

/// The first line of a reply, such as `HTTP/1.1 404 Not Found`. libcurl does not keep its words.
struct StatusLine {
    /// The phrase goes into a message of one line.
    private static let longestPhrase: Int = 80

    let status: Int
    let phrase: String
    let isHTTP2: Bool

    init?(_ line: [UInt8]) {
        guard line.has("HTTP/") else { return nil }
        let words = String(utf8: line).trimmed.split(separator: " ", maxSplits: 2)
        guard words.count >= 2, let status = Int(words[1]) else { return nil }
        self.status = status
        isHTTP2 = line.has("HTTP/2")
        phrase = words.count > 2 ? String(words[2].prefix(Self.longestPhrase)).harmless : ""
    }

    /// A 1xx reply, which the real one follows.
    var isInterim: Bool { status < Status.successes.lowerBound }
}

extension Response {
    /// The reply whose headers the handle has just received.
    init(_ statusLine: StatusLine, from handle: EasyHandle, route: Route) {
        var headers: [HeaderName: String] = [:]
        for name in HeaderName.allCases {
            headers[name] = Self.text(of: name, values: handle.values(of: name))
        }
        self.init(status: statusLine.status, phrase: statusLine.phrase, headers: headers, route: route)
        isHTTP2 = statusLine.isHTTP2
    }

    private static func text(of name: HeaderName, values: [[UInt8]]) -> String? {
        guard let last = values.last else { return nil }
        switch name {
        case .location:
            // A redirect need not be UTF-8, and must lead to the very bytes it names.
            return WebAddress.encodedOnce(last)
        case .cacheControl, .contentEncoding:
            // Its words may be spread over several lines.
            return values.map { String(utf8: $0).harmless }.joined(separator: ", ")
        default:
            return String(utf8: last).harmless
        }
    }
}
