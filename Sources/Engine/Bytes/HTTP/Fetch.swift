import Networking
import Support

/// The HTTP decisions in getting one file: what to ask for, whether a reply continues what is here, and when to try
/// again. Pictures and lists both go by it.
///
/// It is a plain value. It does not hold the file and touches no socket or clock: an event goes in, and a step comes out.
struct Fetch {
    private static let onlyAPart: Failure = Failure("the reply was cut off: the server sent only a part of the file")
    private static let overlong: Failure = Failure("the reply is longer than the file that it claims to be part of")
    private static let changed: Failure = Failure("the reply was cut off, and the file has changed since")

    var state: State = .idle
    var part: FilePart
    let address: WebAddress
    var retries: Retries = Retries()
    var overlap: Overlap = Overlap()
    /// Until the server has bungled a range.
    var trustsRanges: Bool = true
    /// Until a compressed reply has broken off: only a plain one can be resumed.
    var acceptsCompression: Bool = true
    /// What last interrupted a body.
    var breakage: Failure?
    /// The latest reply that brought bytes of the file, and where in the file it began.
    private(set) var latestReply: (response: Response, start: Int)?
    /// The user's own header asks for a range. That is read as it is, and never resumed.
    private let takesPartForWhole: Bool
    /// A decoder notices a missing end, so the headers need not prove that the file is whole.
    private let isDecodedLater: Bool

    init(
        _ address: WebAddress, having part: FilePart = FilePart(), takesPartForWhole: Bool = false,
        isDecodedLater: Bool = false
    ) {
        self.address = address
        self.part = part
        self.takesPartForWhole = takesPartForWhole
        self.isDecodedLater = isDecodedLater
    }

    /// Asks for the rest where that is safe, and otherwise for the whole.
    mutating func askForFile() -> Request {
        state = canResume ? .askedForRest : .askedForWhole
        return request(along: Route(address))
    }

    mutating func askWhetherChanged() -> Request {
        state = .askedWhetherChanged
        return request(along: Route(address))
    }

    mutating func take(_ event: TransferEvent) -> Step {
        switch event {
        case .response(let response):
            return take(response)
        case .body(let bytes):
            return take(body: bytes)
        case .heldUp(let reason):
            return .wait(reason: reason)
        case .finished:
            return takeEnd()
        case .failed(let failure):
            return take(failure)
        }
    }

    var canResume: Bool { trustsRanges && resumeHeaders != nil }
    var asksForRange: Bool { state == .askedForRest || state == .askedToResume }
    var isReceiving: Bool { state == .receivingWhole || state == .receivingRest }

    /// The one that the state names.
    func request(along route: Route, delay: Request.Delay = .immediate) -> Request {
        Request(along: route, condition: condition, acceptsCompression: acceptsCompression, delay: delay)
    }

    private var startOfRest: Int { overlap.start(ofRestAfter: part) ?? part.count }

    private var resumeHeaders: [String]? {
        guard let start = overlap.start(ofRestAfter: part) else { return part.resumeHeaders }
        return ["Range: bytes=\(start)-"]
    }

    private var condition: Request.Condition? {
        let origin = part.validators.origin
        if asksForRange, let lines = resumeHeaders { return Request.Condition(lines, origin: origin) }
        if state == .askedWhetherChanged, let line = part.validators.revalidationHeader {
            return Request.Condition([line], origin: origin)
        }
        return nil
    }

    private mutating func take(_ response: Response) -> Step {
        if state == .askedWhetherChanged, saysUnchanged(response) {
            state = .toldUnchanged
            return .confirm(response)
        }
        guard Status.successes.contains(response.status) else { return startAgain(or: response.failure) }
        if asksForRange, let total = part.total(ifContinuedBy: response, from: startOfRest) {
            overlap.expectRepeat(of: part.count - startOfRest)
            state = .receivingRest
            part.total = total
            latestReply = (response, start: part.count)
            return .resume(response)
        }
        guard let start = startOfFile(in: response) else { return startAgain(or: Self.onlyAPart) }
        state = .receivingWhole
        part = start
        overlap.begin(part)
        latestReply = (response, start: 0)
        return .begin(response)
    }

    private mutating func take(body bytes: [UInt8]) -> Step {
        guard let news = overlap.takeNews(from: bytes) else { return startAgain(or: Self.changed) }
        part.count += news.count
        if part.isOverlong {
            let isPlainReply = state == .receivingWhole && latestReply?.response.status != Status.partialContent
            guard isPlainReply else { return startAgain(or: Self.overlong) }
            // With no Content-Length, only now does its range turn out to be mislabelled.
            part.total = nil
        }
        return .append(news)
    }

    private func saysUnchanged(_ response: Response) -> Bool {
        response.status == Status.notModified && response.address.has(fingerprint: part.validators.origin)
    }

    /// Nil unless the response's body is a file from its first byte.
    private func startOfFile(in response: Response) -> FilePart? {
        if takesPartForWhole { return FilePart() }
        switch Extent(of: response) {
        case .whole where asksForRange && part.isRestInDisguise(response, from: startOfRest): return nil
        case .mislabelled where asksForRange: return nil
        case .whole, .mislabelled: return FilePart(total: response.length, validators: Validators(of: response))
        case .startOfUnknownTotal where isDecodedLater: return FilePart(validators: Validators(of: response))
        case .part(start: 0, let total): return FilePart(total: total, validators: Validators(of: response))
        case .part, .startOfUnknownTotal, .unusablePart: return nil
        }
    }

    private mutating func takeEnd() -> Step {
        // A server may send a part that nobody asked for, or less of a range than was asked for.
        if isReceiving, part.isShort, let route = latestReply?.response.route {
            guard canResume else { return startAgain(or: Self.onlyAPart) }
            return take(TransferFailure(cause: .brokenConnection, reason: Self.onlyAPart, route: route))
        }
        let step: Step = state == .toldUnchanged ? .finishUnchanged : .finish
        state = .idle
        retries = Retries()
        return step
    }
}
