import Networking
import Support

/// The HTTP decisions in getting one file: what to ask for, whether a reply continues what is here, and when to try
/// again. Pictures and lists both go by it.
///
/// It is a plain value. It holds no bytes and touches no socket or clock: an event goes in, and a step comes out.
struct Fetch {
    private(set) var state: State = .idle
    private(set) var part: FilePart
    private let address: WebAddress
    private let use: Use
    private var retries: Retries = Retries()
    /// Until the server has bungled a range.
    private var trustsRanges: Bool = true

    init(_ address: WebAddress, use: Use, having part: FilePart = FilePart()) {
        self.address = address
        self.use = use
        self.part = part
    }

    /// Asks for the rest where that is safe, and otherwise for the whole.
    mutating func askForFile() -> Request {
        state = canResume ? .askedForRest : .askedForWhole
        return Request(along: Route(address), headers: headers)
    }

    mutating func askWhetherChanged() -> Request {
        state = .askedWhetherChanged
        return Request(along: Route(address), headers: headers)
    }

    mutating func take(_ event: TransferEvent) -> Step {
        switch event {
        case .response(let response):
            return take(response)
        case .body(let bytes):
            part.count += bytes.count
            return .append(bytes)
        case .heldUp(let reason):
            return .wait(reason: reason)
        case .finished:
            return takeEnd()
        case .failed(let failure):
            return take(failure)
        }
    }

    private var canResume: Bool { trustsRanges && part.resumeHeaders != nil }

    /// Whether starting again would give someone the same bytes twice.
    private var hasPassedBytesOn: Bool { use == .passedOn && part.count > 0 }

    private var asksForRange: Bool {
        switch state {
        case .askedForRest, .askedToResume: true
        default: false
        }
    }

    /// Those of the request that the state names.
    private var headers: [String] {
        if asksForRange, let lines = part.resumeHeaders { return lines }
        if state == .askedWhetherChanged, let line = part.validators.revalidationHeader { return [line] }
        return []
    }

    // MARK: Replies

    private mutating func take(_ response: Response) -> Step {
        if asksForRange, let total = part.total(ifContinuedBy: response) {
            state = .receivingRest
            part.total = total
            return .resume(response)
        }
        if state == .askedWhetherChanged, saysUnchanged(response) {
            state = .toldUnchanged
            return .confirm(response)
        }
        guard !hasPassedBytesOn, let start = startOfFile(in: response) else {
            return startAgain(or: response.failure)
        }
        state = .receivingWhole
        part = start
        return .begin(response)
    }

    private func saysUnchanged(_ response: Response) -> Bool {
        response.status == Status.notModified && Validators(of: response).origin == part.validators.origin
    }

    /// Nil unless the response's body is a file from its first byte.
    private func startOfFile(in response: Response) -> FilePart? {
        guard Status.successes.contains(response.status) else { return nil }
        let validators = Validators(of: response)
        guard response.status == Status.partialContent else {
            return FilePart(total: response.length, validators: validators)
        }
        // A range of a list is what the user's own header asked for. It is read as it is, and never resumed.
        if use == .passedOn { return FilePart() }
        guard !asksForRange, let range = ContentRange(of: response), range.start == 0 else { return nil }
        return FilePart(total: range.total, validators: validators)
    }

    private mutating func takeEnd() -> Step {
        // A server may answer a range with less than was asked for. Of a list's first reply, libcurl is the judge.
        let mustReachTotal = state == .receivingRest || (state == .receivingWhole && use == .kept)
        if mustReachTotal, part.isShort { return startAgain(or: TransferFailure.cutOff) }
        let step: Step = state == .toldUnchanged ? .finishUnchanged : .finish
        state = .idle
        retries = Retries()
        return step
    }

    // MARK: Setbacks

    /// Decides on a retry, which goes to where the redirects had led.
    private mutating func take(_ failure: TransferFailure) -> Step {
        if case .askedToResume = state, case .refused = failure.cause, !failure.cause.isPassing {
            // The server gave the whole file a moment ago, so it is the range that it refuses.
            return startAgain(or: failure.reason)
        }
        if hasPassedBytesOn, !canResume { return fail(failure.reason) }
        switch retries.decide(after: failure) {
        case .giveUp(let reason):
            return fail(reason)
        case .retry(let delay, let notice):
            state = stateOfRetry(after: failure.reason)
            return .retry(Request(along: failure.route, headers: headers, delay: delay), notice: notice)
        }
    }

    /// A request that got no reply is repeated. A reply that broke off is resumed where it may be.
    private func stateOfRetry(after reason: Failure) -> State {
        switch state {
        case .receivingWhole, .receivingRest: canResume ? .askedToResume(after: reason) : .askedForWhole
        case .toldUnchanged: .askedWhetherChanged
        case .idle, .askedForWhole, .askedForRest, .askedToResume, .askedWhetherChanged: state
        }
    }

    /// After a reply that is no use: asks plainly for the whole file, unless that is what was asked.
    private mutating func startAgain(or reason: Failure) -> Step {
        if hasPassedBytesOn { return fail(reason) }
        let wasPlainRequest = state == .askedForWhole || state == .receivingWhole
        part = FilePart()
        trustsRanges = false
        if wasPlainRequest {
            state = .idle
            return .discard(reason)
        }
        return .startAgain(askForFile())
    }

    private mutating func fail(_ reason: Failure) -> Step {
        let lastState = exchange(&state, with: .idle)
        // What went wrong with a list is that it broke off, whatever became of the attempt to mend that.
        if hasPassedBytesOn, case .askedToResume(let breakage) = lastState { return .fail(breakage) }
        return .fail(reason)
    }
}
