import CCurl
import Support

extension TransferFailure {
    package static let cutOff: Failure = Failure("the reply was cut off")

    private static let brokenConnectionCodes: [CURLcode] = [
        CURLE_RECV_ERROR, CURLE_SEND_ERROR, CURLE_GOT_NOTHING, CURLE_PARTIAL_FILE, CURLE_HTTP2, CURLE_HTTP2_STREAM,
    ]

    /// What one of libcurl's error codes means.
    init(_ code: CURLcode, from handle: EasyHandle, route: Route) {
        let reason = Self.reason(for: code, from: handle, at: route.address)
        self.init(cause: Self.cause(of: code), reason: reason, route: route)
    }

    private static func cause(of code: CURLcode) -> Cause {
        if brokenConnectionCodes.contains(code) { return .brokenConnection }
        return code == CURLE_COULDNT_CONNECT ? .unreachable : .other
    }

    private static func reason(for code: CURLcode, from handle: EasyHandle, at address: WebAddress) -> Failure {
        switch code {
        case CURLE_COULDNT_RESOLVE_HOST:
            return Failure("no such host: \(address.host)")
        case CURLE_COULDNT_RESOLVE_PROXY:
            return Failure("no such proxy host; check the proxy variables")
        case CURLE_COULDNT_CONNECT:
            let words = "cannot connect to \(address.authority)"
            guard let systemFailure = handle.systemFailure else { return Failure(words) }
            return systemFailure.about(words)
        case CURLE_PEER_FAILED_VERIFICATION:
            return Failure("the TLS certificate of \(address.host) is not trusted; see --cacert")
        case CURLE_SSL_CACERT_BADFILE:
            return handle.certificates.unreadable
        case CURLE_PARTIAL_FILE:
            return cutOff
        case CURLE_GOT_NOTHING:
            return Failure("the server closed the connection without a reply")
        case CURLE_RECV_ERROR, CURLE_SEND_ERROR, CURLE_HTTP2_STREAM:
            return Failure("the connection was reset")
        case CURLE_UNSUPPORTED_PROTOCOL, CURLE_WEIRD_SERVER_REPLY:
            return Failure("the reply is not HTTP")
        default:
            return Failure(String(cString: curl_easy_strerror(code)))
        }
    }
}
