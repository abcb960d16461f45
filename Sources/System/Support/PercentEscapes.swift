import CCurl

package enum PercentEscapes {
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
