import CCurl
import Foundation
import Platform
import Support

/// A libcurl easy handle, set up for one request.
final class EasyHandle {
    /// Debian's bundle. Without a certificate folder as well, libcurl parses it once rather than for each connection.
    private static let systemCertificates: String = "/etc/ssl/certs/ca-certificates.crt"
    /// Four times libcurl's own, so that a fast link needs fewer callbacks.
    private static let bufferSize: Int = 65_536
    /// A day, in effect never: libcurl's own time-out would wait for a DNS look-up to end, so the transport keeps time.
    private static let connectTimeout: Int = 86_400
    /// What `curl_easy_header` takes to mean the latest request of a handle.
    private static let latestRequest: Int32 = -1

    let pointer: UnsafeMutableRawPointer
    private var headerList: UnsafeMutablePointer<curl_slist>?

    init(_ address: WebAddress, headers: [String], settings: NetworkSettings) throws {
        guard let pointer = curl_easy_init() else { throw Failure("libcurl could not start a transfer") }
        self.pointer = pointer
        easy_allow_only_http(pointer)
        easy_set_text(pointer, CURLOPT_URL, address.text)
        setHeaders(headers)
        setConnectionOptions(for: address, usesProxy: settings.usesProxy)
        trust(settings.certificateFile)
    }

    deinit {
        curl_easy_cleanup(pointer)
        curl_slist_free_all(headerList)
    }

    /// The `errno` of a connection that could not be made.
    var systemFailure: Failure? {
        let code = Int32(truncatingIfNeeded: easy_system_error(pointer))
        return code == 0 ? nil : Failure.system(code)
    }

    /// Every value that the reply has for a header, in order. Those of a 1xx reply or a proxy's CONNECT are left out.
    func values(of name: HeaderName) -> [[UInt8]] {
        var values: [[UInt8]] = []
        var header: UnsafeMutablePointer<curl_header>?
        let origin = UInt32(CURLH_HEADER)
        while curl_easy_header(pointer, name.rawValue, values.count, origin, Self.latestRequest, &header) == CURLHE_OK {
            guard let text = header?.pointee.value else { break }
            let value = Array(UnsafeRawBufferPointer(start: text, count: strlen(text)))
            // libcurl 7.88 gives the line's end as the value of an empty header.
            values.append(value.allSatisfy(\.isSpace) ? [] : value)
        }
        return values
    }

    private func setHeaders(_ lines: [String]) {
        for line in lines {
            headerList = curl_slist_append(headerList, line)
        }
        easy_set_pointer(pointer, CURLOPT_HTTPHEADER, headerList)
        easy_set_text(pointer, CURLOPT_USERAGENT, "inview/\(programVersion)")
        // A range counts the bytes of the file, so it cannot be mixed with compression.
        let asksForRange = lines.contains { $0.hasPrefix("Range:") }
        if !asksForRange {
            let everyKnownEncoding = ""
            easy_set_text(pointer, CURLOPT_ACCEPT_ENCODING, everyKnownEncoding)
        }
    }

    private func setConnectionOptions(for address: WebAddress, usesProxy: Bool) {
        if !usesProxy { easy_set_text(pointer, CURLOPT_PROXY, "") }
        easy_set_number(pointer, CURLOPT_NOSIGNAL, 1)
        easy_set_number(pointer, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1)
        // Over TLS, a connection that is still being made may turn out to be HTTP/2, and take this request too.
        if address.isSecure { easy_set_number(pointer, CURLOPT_PIPEWAIT, 1) }
        easy_set_number(pointer, CURLOPT_BUFFERSIZE, Self.bufferSize)
        easy_set_number(pointer, CURLOPT_CONNECTTIMEOUT, Self.connectTimeout)
    }

    private func trust(_ certificateFile: String?) {
        guard certificateFile != nil || Files.exists(Self.systemCertificates) else { return }
        easy_set_text(pointer, CURLOPT_CAINFO, certificateFile ?? Self.systemCertificates)
        easy_set_text(pointer, CURLOPT_CAPATH, nil)
    }
}
