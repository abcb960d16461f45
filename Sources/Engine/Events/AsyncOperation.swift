import Foundation
import Support

/// An operation that counts as running until `finish` is called, however long after `main` returned.
///
/// A subclass overrides `main`, says in `onCancel` how to interrupt its work, and calls `finish`. The rest of the
/// life cycle is final, so a subclass cannot get it wrong. (`open`, because `package` forbids subclasses elsewhere.)
///
/// Guarded by `state`.
open class AsyncOperation: Operation, @unchecked Sendable {
    private enum Phase { case waiting, executing, finishing, finished }

    private struct State {
        var phase: Phase = .waiting
        var interrupt: (@Sendable () -> Void)?
    }

    package let reporter: Reporter?
    private let state: Locked<State> = Locked(State())

    package init(reporter: Reporter? = nil) {
        self.reporter = reporter
        super.init()
        reporter?.report(.enqueued)
    }

    public final override var isAsynchronous: Bool { true }
    public final override var isExecuting: Bool { [.executing, .finishing].contains(state.current.phase) }
    public final override var isFinished: Bool { state.current.phase == .finished }

    /// True from the call to `finish`, a moment before the queue is told.
    package final var hasEnded: Bool { [.finishing, .finished].contains(state.current.phase) }

    public final override func start() {
        // Executing comes first: `main` may finish before it returns.
        willChangeValue(forKey: "isExecuting")
        state.withLock { $0.phase = .executing }
        didChangeValue(forKey: "isExecuting")
        guard !isCancelled else { return finish(.cancelled) }
        reporter?.report(.started)
        main()
    }

    /// Sets the flag and interrupts running work. It never finishes an operation that has not started: on Linux
    /// that crashes the queue. `start` sees the flag instead.
    public final override func cancel() {
        super.cancel()
        takeInterrupt()?()
    }

    /// Says how to interrupt the work. It is called at most once: at once, if the cancel came first.
    package final func onCancel(_ interrupt: @escaping @Sendable () -> Void) {
        state.withLock { if $0.phase == .executing { $0.interrupt = interrupt } }
        if isCancelled { takeInterrupt()?() }
    }

    /// Ends the operation and lets its dependents start. Only the first call counts, so work and a cancel may race.
    package final func finish(_ outcome: Outcome = .finished) {
        let isFirst = state.withLock { state in
            guard state.phase == .executing else { return false }
            state.phase = .finishing
            return true
        }
        guard isFirst else { return }
        _ = takeInterrupt()
        reporter?.report(.ended(outcome))
        // Linux has no key-value observing: these calls are what drives the queue. They must be made without a lock.
        willChangeValue(forKey: "isExecuting")
        willChangeValue(forKey: "isFinished")
        state.withLock { $0.phase = .finished }
        didChangeValue(forKey: "isExecuting")
        didChangeValue(forKey: "isFinished")
    }

    private func takeInterrupt() -> (@Sendable () -> Void)? {
        state.withLock { $0.interrupt.take() }
    }
}
