import Networking

/// The request for a file's next part, which is sent while the present part still arrives.
///
/// It only saves time. If anything goes wrong with it, the part is asked for again when its turn comes.
struct EarlyRequest {
    enum State {
        /// Its events wait for their turn.
        case underWay([TransferEvent])
        case givenUp
    }

    let sent: SentRequest
    let part: Range<Int>
    private(set) var state: State = .underWay([])

    init(_ sent: SentRequest, for part: Range<Int>) {
        self.sent = sent
        self.part = part
    }

    var isGivenUp: Bool {
        if case .givenUp = state { true } else { false }
    }

    var bytesOnTheirWay: Int { isGivenUp ? 0 : part.count - receivedCount }

    mutating func take(_ event: TransferEvent) {
        guard case .underWay(var events) = state else { return }
        // This also leaves the events with one owner, so that adding to them copies nothing.
        state = .givenUp
        guard isAsExpected(event) else { return }
        events.append(event)
        state = .underWay(events)
    }

    private var receivedCount: Int { sent.reply?.byteCount ?? 0 }

    private func isAsExpected(_ event: TransferEvent) -> Bool {
        switch event {
        case .response(let response):
            guard case .part(let start, _) = Extent(of: response) else { return false }
            return start == part.lowerBound
        case .body: return receivedCount <= part.count
        case .heldUp, .finished: return true
        case .failed(let failure):
            // A server that asks for a wait has to be heeded.
            guard case .refused = failure.cause else { return false }
            return failure.cause.isPassing
        }
    }
}
