import Foundation

/// Works on the keys that are in view, cancels the work of those that leave, and hands over current results only.
///
/// It joins a `ViewportScheduler` to `PendingOperations` on the main actor. A program with a loop of its own joins them
/// itself, in the same few lines.
@MainActor
public final class ViewportLoader<Key: Hashable & Sendable, Value: Sendable> {
    private let makeJob: (Key) -> Job<Value>
    private let onResult: (Key, Result<Value, any Error>) -> Void
    private var scheduler: ViewportScheduler<Key, Value>
    private var pending: PendingOperations<Key> = PendingOperations()
    private var visible: [Key] = []
    private var settleTimer: Task<Void, any Error>?

    /// `makeJob` makes fresh operations for each attempt at a key. `onResult` never hears of a cancelled attempt.
    public init(
        options: SchedulerOptions = SchedulerOptions(), makeJob: @escaping (Key) -> Job<Value>,
        onResult: @escaping (Key, Result<Value, any Error>) -> Void
    ) {
        scheduler = ViewportScheduler(options: options)
        self.makeJob = makeJob
        self.onResult = onResult
    }

    deinit {
        var unfinished = pending
        unfinished.cancel(unfinished.operations.keys)
    }

    /// Says which keys are in view, in the order that their work should start. Call it whenever that changes.
    public func show(_ keys: some Sequence<Key>) {
        visible = Array(keys)
        let now = ProcessInfo.processInfo.systemUptime
        let plan = scheduler.show(visible, at: now)
        pending.cancel(plan.cancel)
        for attempt in plan.start {
            let job = makeJob(attempt.key)
            pending.start(job, for: attempt.key) { [weak self] progress in
                Task { await self?.take(progress, of: attempt) }
            }
        }
        settleTimer?.cancel()
        guard let nextStart = scheduler.nextStart else { return }
        settleTimer = Task { [weak self] in
            try await Task.sleep(for: .seconds(nextStart - now))
            if let self { show(visible) }
        }
    }

    /// What came of a key. It is kept, in view or not, until `forget(_:)`.
    public func result(for key: Key) -> Result<Value, any Error>? { scheduler.results[key] }

    /// Drops a key's result and cancels its work, to free memory or to try again. If it is in view, it starts anew.
    public func forget(_ key: Key) {
        scheduler.callOff(key)
        pending.cancel([key])
        scheduler.results[key] = nil
        show(visible)
    }

    private func take(_ progress: Job<Value>.Progress, of attempt: Attempt<Key>) {
        let isCurrent = scheduler.record(progress, of: attempt)
        let isOver = scheduler.state(of: attempt.key) == .idle
        guard isCurrent, isOver else { return }
        // Nothing is left to cancel, but this lets go of the operations.
        pending.cancel([attempt.key])
        if case .ended(let result) = progress { onResult(attempt.key, result) }
        // There is room for one that waits in line.
        show(visible)
    }
}
