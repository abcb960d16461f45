import Foundation

/// An operation that counts as running until `finish()` is called, however long after `main()` returned.
///
/// A subclass overrides `main()`, says in `onCancel(_:)` how to interrupt its work, and calls `finish()`. The rest of
/// the life cycle is final, so a subclass cannot get it wrong. Any thread may call any method.
open class AsyncOperation: Operation, @unchecked Sendable {
    /// How an operation ended.
    public enum Outcome: Sendable {
        /// It did its work.
        case finished
        /// It was cancelled before it finished, whatever its work went on to do.
        case cancelled
        /// Its work went wrong.
        case failed(any Error)
    }

    private enum Phase { case waiting, executing, finished }

    // Guards all that follows.
    private let lock: NSLock = NSLock()
    private var phase: Phase = .waiting
    private var ending: Outcome?
    private var interrupt: (@Sendable () -> Void)?
    private var startObservers: [@Sendable () -> Void] = []
    private var endObservers: [@Sendable (Outcome) -> Void] = []

    /// Always true: the work goes on after `start()` returns.
    public final override var isAsynchronous: Bool { true }
    /// True from `start()` until `finish()`.
    public final override var isExecuting: Bool { lock.withLock { phase == .executing } }
    /// True once the queue has been told of the end.
    public final override var isFinished: Bool { lock.withLock { phase == .finished } }
    /// How it ended. There is none until `finish()` is called.
    public final var outcome: Outcome? { lock.withLock { ending } }

    /// The queue calls this. It runs `main()`, unless the operation was cancelled while it waited.
    public final override func start() {
        // Executing comes first, since `main()` may finish before it returns.
        willChangeValue(forKey: "isExecuting")
        lock.withLock { phase = .executing }
        didChangeValue(forKey: "isExecuting")
        if isCancelled {
            finish()
            return
        }
        for observer in lock.withLock({ startObservers }) { observer() }
        main()
    }

    /// Sets `isCancelled`, and interrupts work that is running. An operation that still waits is left for `start()` to
    /// finish: finishing it here would crash the queue on Linux.
    public final override func cancel() {
        super.cancel()
        interruptWork()
    }

    /// Says how to interrupt the work. `interrupt` is called at most once, and at once if the cancel came first.
    /// It replaces any earlier one, so work in stages can say it again for each.
    public final func onCancel(_ interrupt: @escaping @Sendable () -> Void) {
        lock.withLock {
            if ending == nil { self.interrupt = interrupt }
        }
        if isCancelled { interruptWork() }
    }

    /// Ends the operation, as failed if there is an error. Only the first call counts, so work and a cancel may race.
    public final func finish(throwing error: (any Error)? = nil) {
        var outcome = Outcome.finished
        if let error { outcome = .failed(error) }
        if isCancelled { outcome = .cancelled }
        guard recordFirstEnding(outcome) else { return }
        for observer in lock.withLock({ endObservers }) { observer(outcome) }

        // These calls are what drives the queue. They must be made without the lock.
        willChangeValue(forKey: "isExecuting")
        willChangeValue(forKey: "isFinished")
        lock.withLock { phase = .finished }
        didChangeValue(forKey: "isExecuting")
        didChangeValue(forKey: "isFinished")

        // Only now, since an observer may be all that keeps a dependent alive.
        lock.withLock {
            startObservers = []
            endObservers = []
        }
    }

    /// Calls `onStart` just before `main()`, and `onEnd` before any dependent starts. Both run on the operation's
    /// thread of the moment. Observe an operation before you add it to a queue.
    public final func observe(
        onStart: @escaping @Sendable () -> Void = {}, onEnd: @escaping @Sendable (Outcome) -> Void
    ) {
        lock.withLock {
            startObservers.append(onStart)
            endObservers.append(onEnd)
        }
    }

    private func recordFirstEnding(_ outcome: Outcome) -> Bool {
        lock.withLock {
            guard phase == .executing, ending == nil else { return false }
            ending = outcome
            interrupt = nil
            return true
        }
    }

    private func interruptWork() {
        let interrupt = lock.withLock { self.interrupt.take() }
        interrupt?()
    }
}
