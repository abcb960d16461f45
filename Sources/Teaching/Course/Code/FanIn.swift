import Foundation

/// Runs the parts on the queue, and `report` on the main thread.
func runParts(
    _ parts: [Operation], on queue: OperationQueue,
    report: @escaping @Sendable () -> Void
) {
    let last = BlockOperation(block: report)
    #if MENDED
    // Dependencies hold across queues, and no thread waits for them.
    for part in parts { last.addDependency(part) }
    #endif
    OperationQueue.main.addOperation(last)
    queue.addOperations(parts, waitUntilFinished: false)
}
