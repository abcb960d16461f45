import Networking
import Support

/// A `Fetch` whose bytes are kept: it does to a payload what each step says.
struct PictureFetch {
    /// What is left for the caller to do.
    enum Step: Equatable {
        case carryOn
        case grew
        case wait(reason: String)
        /// Send this request, and meanwhile show the notice.
        case retry(Request, notice: String)
        /// Hang up, and send this request.
        case send(Request)
        /// The reply has ended. The payload may be used, though after a 304 or a part it need not be the whole.
        case done
        case failed(Failure)
    }

    private(set) var payload: Payload
    /// As of the latest reply, good or bad.
    private(set) var redirectedTo: String?
    private var fetch: Fetch

    init(_ address: WebAddress, from payload: Payload = Payload()) {
        self.payload = payload
        var part = FilePart(count: payload.bytes.count, total: payload.total, validators: payload.validators)
        // A whole file has no rest to ask for.
        if payload.isWhole { part.validators.allowsRanges = false }
        fetch = Fetch(address, having: part, isDecodedLater: true)
    }

    var canBePaused: Bool { fetch.latestReply?.response.canBePaused == true }
    var endOfPart: Int? { fetch.endOfPart }
    var isBetweenParts: Bool { fetch.state == .betweenParts }
    var hasGivenUpOnRanges: Bool { !fetch.trustsRanges }

    /// Where stale bytes would do for somebody, it asks only whether they are still good.
    mutating func nextRequest(for portions: [Portion], upTo limit: Int? = nil) -> Request {
        let canRevalidate = payload.validators.revalidationHeader != nil
        if payload.isStale, canRevalidate, portions.contains(where: payload.covers) {
            return fetch.askWhetherChanged()
        }
        return fetch.askForFile(upTo: limit)
    }

    func foreseeRequest(upTo limit: Int) -> Request? {
        fetch.foreseeRequest(upTo: limit)
    }

    /// `now` is in seconds since 1970.
    mutating func take(_ event: TransferEvent, now: Seconds) -> Step {
        if case .response(let response) = event { note(response.route) }
        if case .failed(let failure) = event { note(failure.route) }
        switch fetch.take(event) {
        case .begin(let response):
            payload = Payload()
            payload.validators = fetch.part.validators
            return accept(Caching(of: response, now: now))
        case .resume(let response):
            return accept(Caching(of: response, now: now))
        case .confirm(let response):
            return accept(Caching(of: response, now: now, earlier: payload.caching))
        case .append(let bytes):
            return append(bytes)
        case .wait(let reason):
            return .wait(reason: reason)
        case .retry(let request, let notice):
            return .retry(request, notice: notice)
        case .goOn(let request):
            return .send(request)
        case .startAgain(let request):
            payload = Payload()
            return .send(request)
        case .finish:
            payload.total = payload.bytes.count
            payload.isWhole = true
            return .done
        case .finishPart:
            return .done
        case .fail(let failure):
            return .failed(failure)
        case .discard(let failure):
            return discard(because: failure)
        }
    }

    /// Spares a large payload from being copied each time that it outgrows its memory.
    mutating func makeRoom(for size: Int) {
        payload.makeRoom(for: size)
    }

    /// A service leads to an address that is signed with the user's key, and that is nobody else's business.
    private mutating func note(_ route: Route) {
        let hasMoved = route.wasRedirected && !fetch.address.isOfService
        redirectedTo = hasMoved ? WebAddress.withoutLogin(route.address.text) : nil
    }

    private mutating func append(_ bytes: [UInt8]) -> Step {
        guard fetch.part.count <= Limits.pictureBytes else { return discard(because: Limits.pictureTooLarge) }
        payload.total = fetch.part.total
        do {
            try payload.appendToPicture(bytes)
            return .grew
        } catch {
            return discard(because: Failure(error))
        }
    }

    /// Takes note of a reply that vouches for the payload.
    private mutating func accept(_ caching: Caching) -> Step {
        if let total = fetch.part.total, total > Limits.pictureBytes { return discard(because: Limits.pictureTooLarge) }
        payload.total = fetch.part.total
        payload.caching = caching
        payload.isStale = false
        payload.redirectedTo = redirectedTo
        return .carryOn
    }

    private mutating func discard(because failure: Failure) -> Step {
        payload = Payload()
        return .failed(failure)
    }
}
