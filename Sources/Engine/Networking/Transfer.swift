import CCurl
import Support

/// One request on its way through redirects and retries.
package final class Transfer: Sendable {
    let request: Request
    private let handler: Locked<(@Sendable (TransferEvent) -> Void)?>

    init(_ request: Request, handler: @escaping @Sendable (TransferEvent) -> Void) {
        self.request = request
        self.handler = Locked(handler)
    }

    var isCancelled: Bool { handler.current == nil }

    func deliver(_ event: TransferEvent) {
        handler.current?(event)
    }

    func forgetHandler() {
        _ = handler.withLock { $0.take() }
    }
}

/// Where a transfer has got to, and what follows each exchange.
struct Route {
    enum Step: Equatable {
        case finish(Failure?)
        case follow
        case retry(after: Seconds, holdsHost: Bool, reason: Failure)
    }

    static let redirectLimit: Int = 10
    static let retryLimit: Int = 3
    /// Nobody watches a spinner for longer; the row fails instead, and says how long the server asked for.
    static let longestWait: Seconds = 120
    private static let brokenConnection: [CURLcode] = [
        CURLE_RECV_ERROR, CURLE_SEND_ERROR, CURLE_GOT_NOTHING, CURLE_PARTIAL_FILE, CURLE_HTTP2, CURLE_HTTP2_STREAM,
    ]

    private(set) var address: WebAddress
    /// Until a redirect leaves the first host.
    private(set) var keepsPrivateHeaders: Bool = true
    private(set) var hasTemporaryRedirect: Bool = false
    private var redirects: Int = 0
    private var retries: Int = 0

    init(_ address: WebAddress) {
        self.address = address
    }

    mutating func step(after exchange: Exchange, code: CURLcode, mayRestart: Bool) -> Step {
        if let response = exchange.response, exchange.hasHeaders, !response.isUsable {
            if let target = response.redirect {
                hasTemporaryRedirect = hasTemporaryRedirect || ![301, 308].contains(response.status)
                return follow(target)
            }
            guard response.status == 429 || response.status == 503 else { return .finish(response.failure) }
            return retry(after: response.retryAfter, holdsHost: true, reason: response.failure)
        }
        if code == CURLE_OK { return .finish(exchange.hasHeaders ? nil : Failure("the reply was cut off")) }
        let failure = exchange.failure(for: code)
        guard Self.brokenConnection.contains(code), mayRestart || !exchange.hasDeliveredBody else {
            return .finish(failure)
        }
        return retry(after: nil, holdsHost: false, reason: failure)
    }

    private mutating func follow(_ target: String) -> Step {
        redirects += 1
        guard redirects <= Self.redirectLimit else {
            return .finish(Failure("a redirect loop, or over the limit of \(Self.redirectLimit) redirects"))
        }
        guard let next = address.resolving(target) else {
            return .finish(Failure("redirected to an address that is not http(s)"))
        }
        keepsPrivateHeaders = keepsPrivateHeaders && PrivateHeaders.maySee(next, whatWasSentTo: address)
        address = next
        return .follow
    }

    private mutating func retry(after asked: Seconds?, holdsHost: Bool, reason: Failure) -> Step {
        let wait = asked ?? 0.25 * Seconds(1 << retries)
        retries += 1
        guard retries <= Self.retryLimit else { return .finish(reason) }
        guard wait <= Self.longestWait else {
            return .finish(Failure("\(reason); the server asks for a wait of \(Format.duration(wait))"))
        }
        return .retry(after: wait, holdsHost: holdsHost, reason: reason)
    }
}
