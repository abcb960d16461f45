/// What the server answers to a visit.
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
        self.status = status
        self.headers = headers
        self.body = body
        self.fault = fault
        self.skipsLink = skipsLink
    }

    /// A file, as a good server sends it: with a tag, revalidation, and ranges.
    package static func file(
        _ bytes: [UInt8], tag: String, for visit: Visit, headers: [String: String] = [:]
    ) -> Reply {
        let quotedTag = "\"\(tag)\""
        var headers = headers
        headers["ETag"] = quotedTag
        if visit.headers["if-none-match"] == quotedTag { return Reply(304, headers: headers) }

        guard let asked = range(of: visit, quotedTag: quotedTag) else {
            return Reply(200, headers: headers, body: bytes)
        }
        guard asked.lowerBound < bytes.count else { return Reply(416) }
        let sent = asked.clamped(to: 0...(bytes.count - 1))
        headers["Content-Range"] = "bytes \(sent.lowerBound)-\(sent.upperBound)/\(bytes.count)"
        return Reply(206, headers: headers, body: Array(bytes[sent]))
    }

    /// All that goes to the client before the reply is whole or its fault strikes.
    var bytesToSend: [UInt8] {
        switch fault {
        case nil: head + body
        case .silence: []
        case .stall(let count), .close(let count), .reset(let count): head + body.prefix(count)
        }
    }

    private var head: [UInt8] {
        var headers = headers
        if headers["Content-Length"] == nil { headers["Content-Length"] = "\(body.count)" }
        let reason = status == 404 ? "Not Found" : ""
        var text = "HTTP/1.1 \(status) \(reason)\r\n"
        for (name, value) in headers where !value.isEmpty {
            text += "\(name): \(value)\r\n"
        }
        text += "\r\n"
        return Array(text.utf8)
    }

    /// Reads "bytes=100-" or "bytes=0-99". Any other form, or a range of another version of the file, does not count.
    private static func range(of visit: Visit, quotedTag: String) -> ClosedRange<Int>? {
        guard let header = visit.headers["range"] else { return nil }
        if let wantedTag = visit.headers["if-range"], wantedTag != quotedTag { return nil }
        let ends = header.dropFirst("bytes=".count).split(separator: "-", omittingEmptySubsequences: false)
        guard ends.count == 2, let first = Int(ends[0]) else { return nil }
        if ends[1].isEmpty { return first...Int.max }
        guard let last = Int(ends[1]), first <= last else { return nil }
        return first...last
    }
}
