import Support

/// One request, and what the server saw become of it.
package struct Visit: Sendable {
    package let path: String
    /// By lower-case name. Of two with one name, the first counts.
    package let headers: [String: String]
    package let arrived: Seconds
    package var bytesSent: Int = 0
    package var completed: Seconds?
    package var hungUp: Seconds?

    package var isOpen: Bool { completed == nil && hungUp == nil }

    init(head: ArraySlice<UInt8>, at time: Seconds) {
        let lines = head.split(separator: UInt8(ascii: "\n")).map { String(utf8: $0).trimmed }
        path = Self.path(inRequestLine: lines.first ?? "")
        headers = Self.headers(in: lines.dropFirst())
        arrived = time
    }

    /// The line is like "GET /path HTTP/1.1".
    private static func path(inRequestLine line: String) -> String {
        let words = line.split(separator: " ")
        guard words.count >= 2 else { return "" }
        return String(words[1])
    }

    private static func headers(in lines: ArraySlice<String>) -> [String: String] {
        var headers: [String: String] = [:]
        for line in lines {
            let parts = line.split(separator: ":", maxSplits: 1)
            guard parts.count == 2 else { continue }
            let name = parts[0].lowercased()
            if headers[name] == nil { headers[name] = parts[1].trimmed }
        }
        return headers
    }
}
