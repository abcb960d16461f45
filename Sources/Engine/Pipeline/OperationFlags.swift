import Events
import ViewportKit

/// One operation's four flags at one moment, read from the operation itself.
package struct OperationFlags {
    package let stage: Stage
    package let isReady: Bool
    package let isExecuting: Bool
    /// True from the call to `finish`, a moment before the queue is told.
    package let isFinished: Bool
    package let isCancelled: Bool

    init(_ operation: AsyncOperation) {
        stage = operation is DownloadOperation ? .download : .filter
        isReady = operation.isReady
        isExecuting = operation.isExecuting
        isFinished = operation.outcome != nil
        isCancelled = operation.isCancelled
    }

    package var waitsFor: String {
        if isFinished { return "nothing" }
        if isExecuting { return stage == .download ? "its bytes" : "the CPU" }
        return isReady ? "a free slot" : "its download"
    }
}
