import Platform
import Support

/// Where rows and fields that are read on demand wait for the network, without waiting for each other.
enum RowThreads {
    private static let threads: WorkerThreads = WorkerThreads(name: "rows", limit: 4)

    /// A cancel sets a flag, and the work throws at its next checkpoint.
    static func start<Value>(
        _ completion: @escaping @Sendable (Result<Value, any Error>) -> Void,
        work: @escaping @Sendable (@escaping Checkpoint) throws -> Value
    ) -> Subscription {
        let isCancelled = Locked(false)
        threads.run {
            completion(Result { try work { if isCancelled.current { throw CancellationError() } } })
        }
        return Subscription { isCancelled.withLock { $0 = true } }
    }
}
