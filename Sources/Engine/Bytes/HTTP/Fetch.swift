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
    /// What the latest request asked for, if it named an end.
    var askedPart: Range<Int>?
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

    var isReceiving: Bool { state == .receivingWhole || state == .receivingRest }

    private mutating func take(_ response: Response) -> Step {
        if state == .askedWhetherChanged, saysUnchanged(response) {
            state = .toldUnchanged
            return .confirm(response)
        }
        guard Status.successes.contains(response.status) else { return startAgain(or: response.failure) }
        if asksForRest, let total = part.total(ifContinuedBy: response, from: startOfRest) {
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
        case .whole where asksForRest && part.isRestInDisguise(response, from: startOfRest): return nil
        case .whole where isPartInDisguise(length: response.length): return nil
        case .mislabelled where asksForRange: return nil
        case .whole, .mislabelled: return FilePart(total: response.length, validators: Validators(of: response))
        case .startOfUnknownTotal where isDecodedLater && askedPart == nil:
            return FilePart(validators: Validators(of: response))
        case .part(start: 0, let total): return FilePart(total: total, validators: Validators(of: response))
        case .part, .startOfUnknownTotal, .unusablePart: return nil
        }
    }

    /// What passes for a whole file, and is just as long as the part that was asked for, is more likely that part.
    private func isPartInDisguise(length: Int?) -> Bool {
        guard let askedPart else { return false }
        return length == askedPart.count
    }

    private mutating func takeEnd() -> Step {
        if isReceiving, part.isShort, let askedPart, part.count >= askedPart.upperBound {
            state = .betweenParts
            if canResume { retries.noteHeadway(upTo: part.count) }
            return .finishPart
        }
        if state == .receivingWhole, isPartInDisguise(length: part.count) { return startAgain(or: Self.onlyAPart) }
        // A server may send a part that nobody asked for, or less of a range than was asked for.
        if isReceiving, part.isShort, let route = latestReply?.response.route {
            guard canResume else { return startAgain(or: Self.onlyAPart) }
            return take(TransferFailure(cause: .brokenConnection, reason: Self.onlyAPart, route: route))
        }
        let step: Step = state == .toldUnchanged ? .finishPart : .finish
        state = .idle
        retries = Retries()
        return step
    }
}
