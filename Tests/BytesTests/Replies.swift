import Support

@testable import Bytes
@testable import Networking

/// Made-up events about one address, for tests that need no socket.
struct Replies {
    let address: WebAddress
    var route: Route

    init() throws {
        address = try WebAddress("http://photos.test/1.jpg")
        route = Route(address)
    }

    func redirected(to target: String = "/elsewhere.jpg", isTemporary: Bool = false) throws -> Replies {
        var replies = self
        try replies.route.follow(Redirect(target: target, isTemporary: isTemporary))
        return replies
    }

    func response(_ status: Int, _ headers: [HeaderName: String] = [:]) -> Response {
        Response(status: status, phrase: "", headers: headers, route: route)
    }

    func head(_ status: Int, _ headers: [HeaderName: String] = [:]) -> TransferEvent {
        .response(response(status, headers))
    }

    func body(_ text: String) -> TransferEvent {
        .body(Array(text.utf8))
    }

    func failure(_ cause: TransferFailure.Cause, _ words: String) -> TransferEvent {
        .failed(TransferFailure(cause: cause, reason: Failure(words), route: route))
    }

    var reset: TransferEvent { failure(.brokenConnection, "reset") }

    func refusal(_ status: Int, retryAfter: Seconds? = nil) -> TransferEvent {
        failure(.refused(status: status, retryAfter: retryAfter), "HTTP \(status)")
    }

    func request(_ headers: [String] = [], delay: Request.Delay = .immediate) -> Request {
        guard !headers.isEmpty else { return Request(along: route, delay: delay) }
        return Request(along: route, condition: .init(headers, origin: route.address.fingerprint), delay: delay)
    }
}

extension PictureFetch {
    var text: String { String(utf8: payload.bytes) }

    /// Returns the step after the last event.
    @discardableResult
    mutating func play(_ events: TransferEvent...) -> Step {
        var step = Step.carryOn
        for event in events { step = take(event, now: 1000) }
        return step
    }
}
