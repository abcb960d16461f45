import CCurl
import Foundation
import Support

/// A libcurl easy handle, set up for one request.
final class EasyHandle {
    /// Four times libcurl's own, so that a fast link needs fewer callbacks.
    private static let bufferSize: Int = 65_536
    /// A day, in effect never: libcurl's own time-out would wait for a DNS look-up to end, so the transport keeps time.
    private static let connectTimeout: Int = 86_400
    /// What `curl_easy_header` takes to mean the latest request of a handle.
    private static let latestRequest: Int32 = -1

    let pointer: UnsafeMutableRawPointer
    let certificates: Certificates
    private var headerList: UnsafeMutablePointer<curl_slist>?

    init(_ route: Route, headers: [HeaderLine], usesProxy: Bool, certificates: Certificates) throws {
        guard let pointer = curl_easy_init() else { throw Failure("libcurl could not start a transfer") }
        self.pointer = pointer
        self.certificates = certificates
        easy_allow_only_http(pointer)
        easy_set_text(pointer, CURLOPT_URL, route.textToSend)
        // "/./" and "/../" may be part of an object's key, or of what was signed.
        easy_set_number(pointer, CURLOPT_PATH_AS_IS, 1)
        startJar(with: route.cookies)
        if case .bucket(_, let region, let keys?) = route.service?.access {
            let signature = BucketSignature(keys: keys, region: region)
            for line in signature.lines(forGetting: route.textToSend, with: headers) {
                headerList = curl_slist_append(headerList, line)
            }
        }
        setHeaders(headers, besideCookies: !route.cookies.isEmpty)
        setConnectionOptions(usesProxy: usesProxy)
        trustCertificates()
    }

    deinit {
        curl_easy_cleanup(pointer)
        curl_slist_free_all(headerList)
    }

    /// A connection that is still being made may turn out to be HTTP/2, and take this request too.
    func waitForConnectionBeingMade() {
        easy_set_number(pointer, CURLOPT_PIPEWAIT, 1)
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

    private func setHeaders(_ lines: [HeaderLine], besideCookies: Bool) {
        for line in lines {
            if besideCookies, line.name == "cookie" {
                // A request may have only one such header, so the user's joins that of the jar.
                easy_set_text(pointer, CURLOPT_COOKIE, line.value)
            } else {
                headerList = curl_slist_append(headerList, line.text)
            }
        }
        easy_set_pointer(pointer, CURLOPT_HTTPHEADER, headerList)
        easy_set_text(pointer, CURLOPT_USERAGENT, "inview/\(programVersion)")
    }

    private func setConnectionOptions(usesProxy: Bool) {
        if !usesProxy { easy_set_text(pointer, CURLOPT_PROXY, "") }
        easy_set_number(pointer, CURLOPT_NOSIGNAL, 1)
        easy_set_number(pointer, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1)
        easy_set_number(pointer, CURLOPT_BUFFERSIZE, Self.bufferSize)
        easy_set_number(pointer, CURLOPT_CONNECTTIMEOUT, Self.connectTimeout)
    }

    private func trustCertificates() {
        if let file = certificates.file { easy_set_text(pointer, CURLOPT_CAINFO, file) }
        switch certificates.folder {
        case .unused: easy_set_text(pointer, CURLOPT_CAPATH, nil)
        case .at(let path): easy_set_text(pointer, CURLOPT_CAPATH, path)
        case .libcurlsOwn: break
        }
    }
}
