import CCurl
import Foundation
import Platform
import Support

/// One request and its reply: a libcurl easy handle. Only the transport's thread touches it.
final class Exchange {
    /// Debian's bundle. Without a certificate folder as well, libcurl parses it once rather than for each connection.
    private static let systemCertificates: String = "/etc/ssl/certs/ca-certificates.crt"
    /// Reading a short error page to its end is cheaper than connecting again.
    private static let longestIgnoredBody: Int = 16_384

    let handle: UnsafeMutableRawPointer
    let address: WebAddress
    private(set) var response: Response?
    private(set) var hasHeaders: Bool = false
    private(set) var hasDeliveredBody: Bool = false
    private(set) var isLookingUp: Bool = false
    private(set) var wasDeniedLookup: Bool = false
    private(set) var lastHeard: Seconds = Uptime.now
    /// Nil once nobody wants the reply.
    var deliver: ((TransferEvent) -> Void)?
    var mayLookUp: () -> Bool = { true }
    private var headerList: UnsafeMutablePointer<curl_slist>?

    init(_ address: WebAddress, headers: [String], settings: NetworkSettings) throws {
        guard let handle = curl_easy_init() else { throw Failure("libcurl could not start a transfer") }
        self.handle = handle
        self.address = address
        for line in headers { headerList = curl_slist_append(headerList, line) }
        easy_allow_only_http(handle)
        easy_set_text(handle, CURLOPT_URL, address.text)
        easy_set_text(handle, CURLOPT_USERAGENT, "inview/\(programVersion)")
        easy_set_pointer(handle, CURLOPT_HTTPHEADER, headerList)
        // A range counts the bytes of the file, so it cannot be mixed with compression.
        if !headers.contains(where: { $0.hasPrefix("Range:") }) { easy_set_text(handle, CURLOPT_ACCEPT_ENCODING, "") }
        if !settings.usesProxy { easy_set_text(handle, CURLOPT_PROXY, "") }
        easy_set_number(handle, CURLOPT_NOSIGNAL, 1)
        easy_set_number(handle, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1)
        easy_set_number(handle, CURLOPT_PIPEWAIT, address.isSecure ? 1 : 0)
        easy_set_number(handle, CURLOPT_BUFFERSIZE, 1 << 16)
        // The transport keeps time itself: libcurl's own time-out would wait for a DNS look-up to end.
        easy_set_number(handle, CURLOPT_CONNECTTIMEOUT, 86_400)
        if let file = settings.certificateFile
            ?? (Files.exists(Self.systemCertificates) ? Self.systemCertificates : nil)
        {
            easy_set_text(handle, CURLOPT_CAINFO, file)
            easy_set_text(handle, CURLOPT_CAPATH, nil)
        }
        easy_set_callbacks(
            handle, Unmanaged.passUnretained(self).toOpaque(),
            { bytes, _, count, context in Exchange.at(context)?.takeHeader(Array(bytes, count)) == true ? count : 0 },
            { bytes, _, count, context in Exchange.at(context)?.takeBody(Array(bytes, count)) == true ? count : 0 },
            { _, _, context in Exchange.at(context)?.beginLookup() == true ? 0 : 1 },
            { context, _, _ in Exchange.at(context)?.beginConnecting() == true ? CURL_SOCKOPT_OK : CURL_SOCKOPT_ERROR })
    }

    deinit {
        curl_easy_cleanup(handle)
        curl_slist_free_all(headerList)
    }

    func failure(for code: CURLcode) -> Failure {
        let systemError = Int32(truncatingIfNeeded: easy_system_error(handle))
        switch code {
        case CURLE_COULDNT_RESOLVE_HOST: return Failure("no such host: \(address.host)")
        case CURLE_COULDNT_RESOLVE_PROXY: return Failure("no such proxy host; check the proxy variables")
        case CURLE_COULDNT_CONNECT:
            return Failure(
                "cannot connect to \(address.authority)" + (systemError == 0 ? "" : ": \(Failure.system(systemError))"))
        case CURLE_PEER_FAILED_VERIFICATION:
            return Failure("the TLS certificate of \(address.host) is not trusted; see --cacert")
        case CURLE_PARTIAL_FILE: return Failure("the reply was cut off")
        case CURLE_GOT_NOTHING: return Failure("the server closed the connection without a reply")
        case CURLE_RECV_ERROR, CURLE_SEND_ERROR, CURLE_HTTP2_STREAM: return Failure("the connection was reset")
        case CURLE_UNSUPPORTED_PROTOCOL, CURLE_WEIRD_SERVER_REPLY: return Failure("the reply is not HTTP")
        default: return Failure(String(cString: curl_easy_strerror(code)))
        }
    }

    private static func at(_ context: UnsafeMutableRawPointer?) -> Exchange? {
        context.map { Unmanaged<Exchange>.fromOpaque($0).takeUnretainedValue() }
    }

    private func beginLookup() -> Bool {
        let isNumeric = address.host.hasPrefix("[") || address.host.utf8.allSatisfy { $0.isDigit || $0 == 0x2E }
        wasDeniedLookup = !isNumeric && !mayLookUp()
        isLookingUp = !wasDeniedLookup
        return isLookingUp
    }

    private func beginConnecting() -> Bool {
        isLookingUp = false
        return deliver != nil
    }

    private func takeHeader(_ line: [UInt8]) -> Bool {
        defer { lastHeard = Uptime.now }
        guard !hasHeaders else { return true }
        if let started = Response(statusLine: line, address: address) {
            response = started
        } else if !line.allSatisfy(\.isSpace) {
            response?.add(headerLine: line)
        } else if let response, response.status >= 200 {
            hasHeaders = true
            guard response.isUsable else { return (response.length ?? .max) <= Self.longestIgnoredBody }
            deliver?(.response(response))
        }
        return true
    }

    private func takeBody(_ bytes: [UInt8]) -> Bool {
        defer { lastHeard = Uptime.now }
        guard response?.isUsable == true, !bytes.isEmpty else { return true }
        hasDeliveredBody = true
        deliver?(.body(bytes))
        return true
    }
}

extension [UInt8] {
    fileprivate init(_ start: UnsafePointer<CChar>?, _ count: Int) {
        self.init(UnsafeRawBufferPointer(start: start, count: count))
    }
}
