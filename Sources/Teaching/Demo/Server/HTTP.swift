import Support

/// The network that a server pretends to be behind.
package struct Link: Sendable {
    package static let unlimited: Link = Link(bitsPerSecond: 1e12, latency: 0)

    /// Shared by all connections.
    package var bitsPerSecond: Double
    /// From each request to the first byte of its reply.
    package var latency: Seconds

    package init(bitsPerSecond: Double, latency: Seconds) {
        self.bitsPerSecond = bitsPerSecond
        self.latency = latency
    }
}

/// One request, and what the server saw become of it.
package struct Visit: Sendable {
    package let path: String
    /// By lower-case name.
    package let headers: [String: String]
    package let arrived: Seconds
    package var bytesSent: Int = 0
    package var completed: Seconds?
    package var hungUp: Seconds?

    package var isOpen: Bool { completed == nil && hungUp == nil }

    init(head: ArraySlice<UInt8>, at time: Seconds) {
        let lines = head.split(separator: 0x0A).map { String(utf8: $0).trimmed }
        path = lines.first?.split(separator: " ").dropFirst().first.map(String.init) ?? ""
        let pairs = lines.dropFirst().map { $0.split(separator: ":", maxSplits: 1) }.filter { $0.count == 2 }
        headers = Dictionary(pairs.map { ($0[0].lowercased(), $0[1].trimmed) }) { first, _ in first }
        arrived = time
    }
}

package struct Reply: Sendable {
    /// Ways to misbehave, each after so many bytes of the body.
    package enum Fault: Sendable {
        /// Not even a status line.
        case silence
        case stall(after: Int)
        case close(after: Int)
        case reset(after: Int)
    }

    package var status: Int
    /// Content-Length is added unless it is here. An empty value leaves a header out.
    package var headers: [String: String]
    package var body: [UInt8]
    package var fault: Fault?
    /// Sent at full speed, however slow the link.
    let skipsLink: Bool

    package init(
        _ status: Int = 200, headers: [String: String] = [:], body: [UInt8] = [], fault: Fault? = nil,
        skipsLink: Bool = false
    ) {
        self.skipsLink = skipsLink
        self.status = status
        self.headers = headers
        self.body = body
        self.fault = fault
    }

    /// A file, as a good server sends it: with a tag, ranges and revalidation.
    package static func file(_ bytes: [UInt8], tag: String, for visit: Visit, headers: [String: String] = [:]) -> Reply
    {
        var reply = Reply(headers: headers, body: bytes)
        let quoted = "\"\(tag)\""
        reply.headers["ETag"] = quoted
        if visit.headers["if-none-match"] == quoted { return Reply(304, headers: reply.headers) }
        guard visit.headers["if-range"] ?? quoted == quoted,
            let start = visit.headers["range"].flatMap({ Int($0.filter(\.isNumber)) })
        else { return reply }
        guard start < bytes.count else { return Reply(416) }
        reply.headers["Content-Range"] = "bytes \(start)-\(bytes.count - 1)/\(bytes.count)"
        return Reply(206, headers: reply.headers, body: Array(bytes[start...]))
    }

    var head: [UInt8] {
        if case .silence = fault { return [] }
        let all = headers.merging(["Content-Length": "\(body.count)"]) { given, _ in given }
        let lines = all.filter { !$0.value.isEmpty }.map { "\($0.key): \($0.value)\r\n" }
        return Array("HTTP/1.1 \(status) \(status == 404 ? "Not Found" : "")\r\n\(lines.joined())\r\n".utf8)
    }

    var bodyToSend: ArraySlice<UInt8> {
        switch fault {
        case nil: body[...]
        case .silence: []
        case .stall(let count), .close(let count), .reset(let count): body.prefix(count)
        }
    }
}
