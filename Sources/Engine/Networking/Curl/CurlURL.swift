import CCurl

/// An address as libcurl parses it.
final class CurlURL {
    private let handle: OpaquePointer? = curl_url()

    /// Nil if libcurl cannot make sense of it.
    init?(_ text: String, relativeTo base: String? = nil) {
        if let base {
            guard curl_url_set(handle, CURLUPART_URL, base, 0) == CURLUE_OK else { return nil }
        }
        guard curl_url_set(handle, CURLUPART_URL, text, 0) == CURLUE_OK else { return nil }
    }

    deinit {
        curl_url_cleanup(handle)
    }

    var text: String? { part(CURLUPART_URL) }
    var host: String? { part(CURLUPART_HOST) }
    /// The port, unless it is the scheme's own.
    var unusualPort: String? { part(CURLUPART_PORT) }

    private func part(_ part: CURLUPart) -> String? {
        var value: UnsafeMutablePointer<CChar>?
        let result = curl_url_get(handle, part, &value, UInt32(CURLU_NO_DEFAULT_PORT))
        guard result == CURLUE_OK, let value else { return nil }
        defer { curl_free(value) }
        return String(cString: value)
    }
}
