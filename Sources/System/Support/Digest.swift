import CGlib

package enum Digest {
    private static let digitCount: Int = 32

    /// 128 bits of SHA-256, in hexadecimal: a name for some texts that gives none of them away.
    package static func of(_ texts: [String]) -> String {
        String(sha256(of: Array(texts.joined(separator: "\0").utf8)).prefix(digitCount))
    }

    /// In hexadecimal.
    package static func sha256(of bytes: [UInt8]) -> String {
        guard let digits = g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, gsize(bytes.count)) else { return "" }
        defer { g_free(digits) }
        return String(cString: digits)
    }
}
