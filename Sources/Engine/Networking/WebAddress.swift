import CCurl
import Support

/// An http(s) address. It is kept as text, because Foundation's `URL` encodes some addresses twice.
package struct WebAddress: Equatable, Sendable {
    /// As it goes on the wire.
    package let text: String
    package let isSecure: Bool
    package let host: String
    /// The host, with the port unless that is the scheme's own.
    package let authority: String

    package init(_ text: String) throws {
        guard Self.isWeb(text) else { throw Failure("not an http(s) address") }
        self.text = Self.encodedOnce(text)
        let parts = Self.parts([CURLUPART_HOST, CURLUPART_PORT], of: [self.text])
        guard let host = parts[0]?.lowercased() else { throw Failure("not a valid address") }
        self.host = host
        isSecure = text.utf8.dropFirst(4).first?.lowercased == UInt8(ascii: "s")
        authority = parts[1].map { "\(host):\($0)" } ?? host
    }

    package static func isWeb(_ text: String) -> Bool {
        let start = text.utf8.prefix(8).map(\.lowercased)
        return start.has("http://") || start.has("https://")
    }

    /// Where a reference leads from here; nil unless that is an http(s) address.
    package func resolving(_ reference: String) -> WebAddress? {
        if Self.isWeb(reference) { return try? WebAddress(reference) }
        if reference.hasPrefix("//") { return try? WebAddress((isSecure ? "https:" : "http:") + reference) }
        guard Self.scheme(of: reference) == nil else { return nil }
        let resolved = Self.parts([CURLUPART_URL], of: [text, Self.encodedOnce(reference)])[0]
        return resolved.flatMap { try? WebAddress($0) }
    }

    package static func scheme(of text: String) -> String? {
        let name = text.utf8.prefix { $0.isLetter || $0.isDigit || "+-.".utf8.contains($0) }
        guard name.first?.isLetter == true, text.utf8.dropFirst(name.count).first == UInt8(ascii: ":") else {
            return nil
        }
        return String(utf8: name).lowercased()
    }

    /// Escapes spaces, control characters and non-ASCII bytes after the host, and nothing else: an existing escape
    /// or a signed query must stay byte for byte.
    static func encodedOnce(_ bytes: [UInt8]) -> String {
        var hostEnd = 0
        if bytes.has("//") || isWeb(String(utf8: bytes.prefix(8))), let slash = bytes.firstIndex(of: UInt8(ascii: "/"))
        {
            hostEnd = bytes[(slash + 2)...].firstIndex { "/?#".utf8.contains($0) } ?? bytes.count
        }
        var encoded: [UInt8] = []
        for (index, byte) in bytes.enumerated() {
            let needsEscape = byte <= 0x20 || byte == 0x7F || (byte > 0x7F && index >= hostEnd)
            if needsEscape { encoded += "%\(byte.hex)".utf8 } else { encoded.append(byte) }
        }
        return String(utf8: encoded)
    }

    private static func encodedOnce(_ text: String) -> String {
        encodedOnce(Array(text.utf8))
    }

    /// Parses each text relative to the one before, and returns parts of the last.
    private static func parts(_ wanted: [CURLUPart], of texts: [String]) -> [String?] {
        let url = curl_url()
        defer { curl_url_cleanup(url) }
        let isValid = texts.allSatisfy { curl_url_set(url, CURLUPART_URL, $0, 0) == CURLUE_OK }
        return wanted.map { part in
            var value: UnsafeMutablePointer<CChar>?
            guard isValid, curl_url_get(url, part, &value, UInt32(CURLU_NO_DEFAULT_PORT)) == CURLUE_OK else {
                return nil
            }
            defer { curl_free(value) }
            return value.map { String(cString: $0) }
        }
    }
}
