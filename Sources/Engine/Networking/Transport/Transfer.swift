import Support

/// A request that has been started, by which it can be cancelled.
package final class Transfer: Sendable {
    typealias Handler = @Sendable (TransferEvent) -> Void

    private enum State {
        case wanted(by: Handler)
        case over
    }

    let request: Request
    /// Whether it may wait a little for another to the same host, or have others wait for it.
    let allowsHeadStart: Bool
    private let state: Locked<State>
    private let pause: Locked<Bool> = Locked(false)
    private let landing: Locked<Seconds?> = Locked(nil)

    init(_ request: Request, allowsHeadStart: Bool, handler: @escaping Handler) {
        self.request = request
        self.allowsHeadStart = allowsHeadStart
        state = Locked(.wanted(by: handler))
    }

    var isOver: Bool {
        if case .over = state.current { true } else { false }
    }

    package var isPaused: Bool { pause.current }

    func setPaused(_ isPaused: Bool) {
        pause.withLock { $0 = isPaused }
    }

    /// When its owner stopped waiting for it, if it has.
    var landingSince: Seconds? { landing.current }

    func setLanding(since time: Seconds?) {
        landing.withLock { $0 = time }
    }

    /// The handler is called without the lock, so it may cancel its own transfer.
    func deliver(_ event: TransferEvent) {
        if case .wanted(let handler) = state.current { handler(event) }
    }

    /// Lets go of the handler, and of all that it holds.
    func end() {
        // The old state is released here, outside the lock.
        _ = state.withLock { state in exchange(&state, with: .over) }
    }
}
