import CCurl
import Foundation
import Support

package struct Response: Sendable {
    package let status: Int
    /// Where the redirects led.
    package let address: WebAddress
    /// By lower-case name.
    package private(set) var headers: [String: String] = [:]
    package internal(set) var cameByTemporaryRedirect: Bool = false
    private let reason: String

    init?(statusLine: [UInt8], address: WebAddress) {
        let words = String(utf8: statusLine).trimmed.split(separator: " ", maxSplits: 2)
        guard statusLine.has("HTTP/"), words.count >= 2, let status = Int(words[1]) else { return nil }
        self.status = status
        self.address = address
        reason = words.count > 2 ? " " + words[2].prefix(80) : ""
    }

    package var isCompressed: Bool { (headers["content-encoding"] ?? "identity").lowercased() != "identity" }

    /// How many bytes the body will deliver, if the server says.
    package var length: Int? {
        isCompressed ? nil : headers["content-length"].flatMap { Int($0) }.flatMap { $0 >= 0 ? $0 : nil }
    }

    package var failure: Failure { Failure("HTTP \(status)\(reason)") }

    var isUsable: Bool { (200..<300).contains(status) || status == 304 || status == 416 }

    var redirect: String? { [301, 302, 303, 307, 308].contains(status) ? headers["location"] : nil }

    var retryAfter: Seconds? {
        headers["retry-after"].flatMap { UInt32($0) }.map(Seconds.init) ?? secondsFromNow(until: "retry-after")
    }

    /// A header's date, in seconds since 1970.
    package func date(_ name: String) -> Seconds? {
        headers[name].map { curl_getdate($0, nil) }.flatMap { $0 < 0 ? nil : Seconds($0) }
    }

    /// Counts by the server's clock where it can, since ours may be wrong.
    package func secondsFromNow(until name: String) -> Seconds? {
        date(name).map { max(0, $0 - (date("date") ?? Date().timeIntervalSince1970)) }
    }

    mutating func add(headerLine line: [UInt8]) {
        guard let colon = line.firstIndex(of: UInt8(ascii: ":")) else { return }
        let name = String(utf8: line[..<colon]).lowercased()
        var value = line[(colon + 1)...].drop(while: \.isSpace)
        while value.last?.isSpace == true { value.removeLast() }
        // A redirect need not be UTF-8, and must lead to the very bytes it names.
        let text = name == "location" ? WebAddress.encodedOnce(Array(value)) : String(utf8: value).harmless
        headers[name] = name == "cache-control" ? headers[name].map { "\($0), \(text)" } ?? text : text
    }
}
