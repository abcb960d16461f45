import CGlib

package enum Digest {
    private static let digitCount: Int = 32

    /// 128 bits of SHA-256, in hexadecimal: a name for some texts that gives none of them away.
    package static func of(_ texts: [String]) -> String {
        String(sha256(of: Array(texts.joined(separator: "\0").utf8)).prefix(digitCount))
    }

    /// With SHA-256.
    package static func hmac(of text: String, key: [UInt8]) -> [UInt8] {
        let hmac = g_hmac_new(G_CHECKSUM_SHA256, key, gsize(key.count))
        defer { g_hmac_unref(hmac) }
        g_hmac_update(hmac, Array(text.utf8), gssize(text.utf8.count))
        var length = gsize(g_checksum_type_get_length(G_CHECKSUM_SHA256))
        var digest = [UInt8](repeating: 0, count: Int(length))
        g_hmac_get_digest(hmac, &digest, &length)
        return digest
    }

    /// In hexadecimal.
    package static func sha256(of bytes: [UInt8]) -> String {
        guard let digits = g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, gsize(bytes.count)) else { return "" }
        defer { g_free(digits) }
        return String(cString: digits)
    }
}
