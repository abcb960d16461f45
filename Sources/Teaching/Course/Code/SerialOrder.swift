import Foundation

/// Adds a job to a queue whose maxConcurrentOperationCount is 1.
func addJob(
    _ number: Int, to queue: OperationQueue, server: SlowServer,
    log: @escaping @Sendable (String) -> Void
) {
    queue.addOperation {
        log("\(number) now")
        let transfer = server.transfer(of: "job \(number)")
        #if BROKEN
        transfer.request { _ in log("\(number) later") }
        #else
        // The block keeps its place in the queue until it returns.
        _ = transfer.requestAndWait()
        log("\(number) later")
        #endif
    }
}
