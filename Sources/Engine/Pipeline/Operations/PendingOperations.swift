import Events
import Foundation
import ScreenBasics

/// The operations of the rows being worked on, filed under each row's key. For one thread.
struct PendingOperations<Key: Hashable & Sendable, Output: Sendable> {
    struct Pair {
        /// Nil when the filter's input was already here.
        let download: DownloadOperation?
        let filter: FilterOperation<Output>
    }

    private let queues: WorkQueues
    private(set) var pairs: [Key: Pair] = [:]

    init(on queues: WorkQueues) {
        self.queues = queues
    }

    mutating func start(_ key: Key, download: DownloadOperation?, filter: FilterOperation<Output>) {
        pairs[key] = Pair(download: download, filter: filter)
        download.map(filter.addDependency)
        // The filter goes first: on Linux it can miss a download that finishes while it is being enqueued.
        queues.filters.addOperation(filter)
        download.map(queues.downloads.addOperation)
    }

    /// The rows whose download still waits come first. Cancelling a running one frees a slot, and the next in the queue
    /// would connect before its own cancel arrived.
    func inCancellingOrder(_ keys: some Sequence<Key>) -> [Key] {
        let running = Set(keys.filter { pairs[$0]?.download?.isExecuting == true })
        return keys.filter { !running.contains($0) } + running
    }

    /// Cancelling a download does not cancel what depends on it, so both are cancelled.
    mutating func cancel(_ key: Key) {
        cancelFilter(key)
        pairs.removeValue(forKey: key)?.download.map(Self.cancel)
    }

    /// For a filter that may have done something that cannot be taken back, such as writing a file.
    func cancelKeepingResult(_ key: Key) {
        cancelFilter(key)
        pairs[key]?.download.map(Self.cancel)
    }

    func cancelFilter(_ key: Key) {
        guard let pair = pairs[key] else { return }
        // On Linux a download does not retain its dependents, and would call into a filter that has been freed.
        // The order matters too: a filter that loses a finished dependency after its cancel is never ready.
        pair.download.map(pair.filter.removeDependency)
        Self.cancel(pair.filter)
    }

    /// Stops everything, even work that pays no heed to `cancel()`.
    mutating func abortAll() {
        for key in inCancellingOrder(pairs.keys) { cancel(key) }
        queues.store.hangUpAll()
    }

    /// Takes the operations of an attempt that is over. After a failed download, its filter is still waiting.
    mutating func retire(_ key: Key) -> Pair? {
        defer { cancel(key) }
        _ = pairs[key]?.download?.takePayload()
        return pairs[key]
    }

    /// Lets this row's operations go before others that are waiting.
    func setUrgent(_ isUrgent: Bool, for key: Key) {
        for operation in [pairs[key]?.download, pairs[key]?.filter] as [Operation?]
        where operation?.isCancelled == false {
            operation?.queuePriority = isUrgent ? .high : .normal
        }
    }

    private static func cancel(_ operation: AsyncOperation) {
        guard !operation.hasEnded else { return }
        operation.cancel()
        // A cancelled operation still needs a turn to leave its queue.
        if !operation.isFinished, !operation.isExecuting { operation.queuePriority = .veryHigh }
    }
}
