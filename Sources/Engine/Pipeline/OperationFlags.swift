import Events
import ViewportKit

/// One operation's four flags at one moment, read from the operation itself.
package struct OperationFlags {
    package let stage: Stage
    package let isReady: Bool
    /// This and `isFinished` change with the call to `finish`, which wakes the screen a moment before the queue is told.
    package let isExecuting: Bool
    package let isFinished: Bool
    package let isCancelled: Bool

    init(_ operation: AsyncOperation) {
        stage = operation is DownloadOperation ? .download : .filter
        isReady = operation.isReady
        let wasExecuting = operation.isExecuting
        isFinished = operation.outcome != nil
        isExecuting = wasExecuting && !isFinished
        isCancelled = operation.isCancelled
    }

    package var waitsFor: String {
        if isFinished { return "nothing" }
        if isExecuting { return stage == .download ? "its bytes" : "the CPU" }
        return isReady ? "a free slot" : "its download"
    }
}
