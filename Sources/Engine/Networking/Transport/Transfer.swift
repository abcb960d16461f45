import Support

/// A request that has been started, by which it can be cancelled.
package final class Transfer: Sendable {
    typealias Handler = @Sendable (TransferEvent) -> Void

    private enum State {
        case wanted(by: Handler)
        case over
    }

    let request: Request
    private let state: Locked<State>
    private let pause: Locked<Bool> = Locked(false)

    init(_ request: Request, handler: @escaping Handler) {
        self.request = request
        state = Locked(.wanted(by: handler))
    }

    var isOver: Bool {
        if case .over = state.current { true } else { false }
    }

    package var isPaused: Bool { pause.current }

    func setPaused(_ isPaused: Bool) {
        pause.withLock { $0 = isPaused }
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
