import Bytes
import Catalog
import Requests
import ViewportKit

/// The operation that a row was at when it was cancelled, followed to its end for the inspector.
package struct CancelledOperation {
    /// One that is about to be cancelled.
    struct Candidate {
        let row: RowIndex
        let operation: AsyncOperation
        let wasExecuting: Bool

        /// Of rows that are cancelled together: a running one before a waiting one, and then the furthest download.
        static func mostTelling(of keys: [WorkKey], in pending: PendingOperations<WorkKey>) -> Candidate? {
            var candidates: [Candidate] = []
            for key in keys {
                guard let operation = pending.operations[key]?.first(where: { $0.outcome == nil }) else { continue }
                candidates.append(Candidate(row: key.row, operation: operation, wasExecuting: operation.isExecuting))
            }
            return candidates.max { $0.tellsLess(than: $1) }
        }

        var progress: DownloadProgress {
            guard let download = operation as? DownloadOperation else { return DownloadProgress() }
            return download.progress
        }

        private func tellsLess(than other: Candidate) -> Bool {
            if wasExecuting != other.wasExecuting { return other.wasExecuting }
            if progress.held != other.progress.held { return progress.held < other.progress.held }
            return row < other.row
        }
    }

    package let row: RowIndex
    package let hadStarted: Bool
    /// How far it had got, if it is a download.
    package let progress: DownloadProgress
    /// As they were when `cancel()` had returned.
    package let flagsAfterCancel: OperationFlags
    package private(set) var flagsNow: OperationFlags
    /// Let go of once it has finished: the bytes that it holds count as waiting for a filter, and could pause the queue.
    private var unfinished: AsyncOperation?

    /// Call it right after the cancel.
    init(_ candidate: Candidate) {
        row = candidate.row
        hadStarted = candidate.wasExecuting
        progress = candidate.progress
        flagsAfterCancel = OperationFlags(candidate.operation)
        flagsNow = flagsAfterCancel
        unfinished = candidate.operation
    }

    mutating func readFlagsAgain() {
        guard let unfinished else { return }
        flagsNow = OperationFlags(unfinished)
        if flagsNow.isFinished { self.unfinished = nil }
    }
}
