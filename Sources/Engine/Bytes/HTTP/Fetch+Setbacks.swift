import Networking
import Support

// What follows a transfer that failed, or a reply that is no use.
extension Fetch {
    /// Decides on a retry, which goes to where the redirects had led.
    mutating func take(_ failure: TransferFailure) -> Step {
        if failure.cause == .leftBehind { return goOnAfterOwnHangUp(along: failure.route) }
        if mayBeAboutRange(failure.cause) {
            // A signed address may have run out, or be good for one request. The redirects give a new one.
            if state == .askedToResume, failure.route.wasRedirected { return .goOn(askForFile()) }
            return startAgain(or: failure.reason)
        }
        if isReceiving {
            breakage = failure.reason
            if latestReply?.response.isCompressed == true { acceptsCompression = false }
        }
        if state == .receivingWhole { overlap.noteCut(of: part) }
        switch retries.decide(after: failure, gain: gainOfThisTry) {
        case .giveUp(let reason):
            let explained = explain(reason)
            state = .idle
            return .fail(explained)
        case .goOn:
            state = stateOfRetry
            return .goOn(request(along: failure.route, upTo: askedPart?.upperBound))
        case .retry(let delay, let notice):
            // A file that has to begin again does so from its first address: the last may be good for one reply.
            let route = isReceiving && !canResume ? Route(address) : failure.route
            state = stateOfRetry
            let request = request(along: route, upTo: askedPart?.upperBound, delay: delay)
            return .retry(request, notice: notice)
        }
    }

    /// Asks plainly for the whole file, unless that is what was asked.
    mutating func startAgain(or reason: Failure) -> Step {
        let wasPlainRequest = askedPart == nil && (state == .askedForWhole || state == .receivingWhole)
        part = FilePart()
        overlap = Overlap()
        trustsRanges = false
        guard wasPlainRequest else { return .startAgain(askForFile()) }
        let explained = explain(reason)
        state = .idle
        return .discard(explained)
    }

    /// The server is not to blame, so it counts for nothing.
    private mutating func goOnAfterOwnHangUp(along route: Route) -> Step {
        if state != .askedForStart { state = stateOfRetry }
        return .goOn(request(along: route, upTo: askedPart?.upperBound))
    }

    private func mayBeAboutRange(_ cause: TransferFailure.Cause) -> Bool {
        guard case .refused(let status, _) = cause, !cause.isPassing else { return false }
        // A dead link is not worth asking twice.
        if state == .askedForStart { return !Status.noSuchFile.contains(status) }
        return asksForRest
    }

    /// The bytes that it brought, if the next try can go on from them.
    private var gainOfThisTry: Range<Int> {
        guard isReceiving, canResume, let latestReply else { return 0..<0 }
        // Without a validator, nothing shows yet that the server will send the rest.
        if state == .receivingWhole, part.validators.strongValidator == nil { return 0..<0 }
        return latestReply.start..<part.count
    }

    /// A request that got no reply is repeated. A reply that broke off is resumed where it may be.
    private var stateOfRetry: State {
        switch state {
        case .receivingWhole, .receivingRest: canResume ? .askedToResume : .askedForWhole
        case .toldUnchanged: .askedWhetherChanged
        // It may be the range that the server choked on.
        case .askedForStart: .askedForWhole
        case .idle, .betweenParts, .askedForWhole, .askedForRest, .askedToResume, .askedWhetherChanged: state
        }
    }

    /// If a body broke off, that is what went wrong, whatever became of the attempt to mend it.
    private func explain(_ reason: Failure) -> Failure {
        guard let breakage, breakage != reason, !isReceiving else { return reason }
        return Failure("\(breakage); on trying again: \(reason)")
    }
}
