import Foundation

/// The operations of the keys being worked on, filed by key so that they can be found again and cancelled.
public struct PendingOperations<Key: Hashable & Sendable>: Sendable {
    /// Each key's operations, in the order of its job's steps.
    public private(set) var operations: [Key: [AsyncOperation]] = [:]

    /// Starts with no operations.
    public init() {}

    /// Enqueues a job, in place of any that the key had. `report` is called at once, and then on any thread as each step
    /// ends, even after a cancel. It may hear the same thing twice.
    public mutating func start<Value>(
        _ job: Job<Value>, for key: Key, report: @escaping @Sendable (Job<Value>.Progress) -> Void
    ) {
        cancel([key])
        operations[key] = job.operations
        report(job.progress())
        for (earlier, later) in zip(job.operations, job.operations.dropFirst()) {
            later.addDependency(earlier)
            // A dependency only has to end, not to succeed. This also keeps `later` alive, which Linux does not.
            earlier.observe(onEnd: { outcome in
                if case .finished = outcome { return }
                later.cancel()
            })
        }
        for operation in job.operations {
            operation.observe(onEnd: { _ in report(job.progress()) })
        }
        // The last goes first: on Linux it can miss a dependency that finishes while it is being enqueued.
        for step in job.steps.reversed() { step.queue.addOperation(step.operation) }
    }

    /// Cancels whatever these keys still have to do, which may be nothing, and lets go of their operations.
    public mutating func cancel(_ keys: some Sequence<Key>) {
        var waiting: [AsyncOperation] = []
        var running: [AsyncOperation] = []
        for key in keys {
            let filed = operations.removeValue(forKey: key) ?? []
            for operation in filed.reversed() where operation.outcome == nil {
                if operation.isExecuting {
                    running.append(operation)
                } else {
                    waiting.append(operation)
                }
            }
        }
        // Those that wait go first. Cancelling a running one frees a slot, and the next would start before its cancel.
        for operation in waiting {
            operation.cancel()
            // It still needs a turn, to leave its queue.
            operation.queuePriority = .veryHigh
        }
        for operation in running { operation.cancel() }
    }
}
