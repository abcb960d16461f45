import CCurl

package enum PercentEscapes {
    /// Escapes all but letters, digits and `-._~`.
    package static func encode(_ text: String) -> String {
        encode(text) { $0.isLetter || $0.isDigit || "-._~".utf8.contains($0) }
    }

    /// The same for each step of a path.
    package static func encode(path: String) -> String {
        encode(path).replacing("%2F", with: "/")
    }

    package static func encode(_ text: String, keeping isKept: (UInt8) -> Bool) -> String {
        var encoded: [UInt8] = []
        for byte in text.utf8 {
            if isKept(byte) {
                encoded.append(byte)
            } else {
                encoded += "%\(byte.hex)".utf8
            }
        }
        return String(utf8: encoded)
    }

    /// Turns each `%` and two hexadecimal digits into its byte. Any other `%` stays, as browsers leave it.
    package static func decode(_ text: some Sequence<UInt8>) -> [UInt8] {
        let characters = text.map { CChar(truncatingIfNeeded: $0) }
        // libcurl takes a length of 0 to mean a C string.
        guard !characters.isEmpty else { return [] }
        var count: Int32 = 0
        guard let decoded = curl_easy_unescape(nil, characters, Int32(clamping: characters.count), &count) else {
            return []
        }
        defer { curl_free(decoded) }
        return Array(UnsafeRawBufferPointer(start: decoded, count: Int(count)))
    }
}
