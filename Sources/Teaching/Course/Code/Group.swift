import Foundation

/// Downloads them all, at most `limit` at once, and then calls `done`.
#if BROKEN
func downloadAll(
    _ names: [String], from server: SlowServer, limit: Int,
    then done: @escaping @Sendable () -> Void
) {
    let group = DispatchGroup()
    let places = DispatchSemaphore(value: limit)
    for name in names {
        group.enter()
        DispatchQueue.global().async {
            let transfer = server.transfer(of: name)
            places.wait()
            transfer.request { _ in
                places.signal()
                group.leave()
            }
        }
    }
    group.notify(queue: .global()) { done() }
}
#else
/// To stop them, call cancelAllOperations() on the queue that it returns.
@discardableResult
func downloadAll(
    _ names: [String], from server: SlowServer, limit: Int,
    then done: @escaping @Sendable () -> Void
) -> OperationQueue {
    let group = DispatchGroup()
    let queue = OperationQueue()
    queue.maxConcurrentOperationCount = limit
    for name in names {
        group.enter()
        let job = BatchJob(server.transfer(of: name))
        job.completionBlock = { group.leave() }
        // A job that waits is only an object in a list.
        queue.addOperation(job)
    }
    group.notify(queue: .global()) { done() }
    return queue
}

/// Asynchronous, so that it holds no thread while it runs either.
private final class BatchJob: Operation, @unchecked Sendable {
    private enum State { case waiting, executing, finished }
    private let lock: NSLock = NSLock()
    private var state: State = .waiting
    private let transfer: Transfer

    init(_ transfer: Transfer) { self.transfer = transfer }

    override var isAsynchronous: Bool { true }
    override var isExecuting: Bool { lock.withLock { state == .executing } }
    override var isFinished: Bool { lock.withLock { state == .finished } }

    override func start() {
        if isCancelled {
            move(to: .finished)
            return
        }
        move(to: .executing)
        transfer.request { _ in self.move(to: .finished) }
    }

    override func cancel() {
        super.cancel()
        transfer.hangUp()
    }

    private func move(to next: State) {
        willChangeValue(forKey: "isExecuting")
        if next == .finished { willChangeValue(forKey: "isFinished") }
        lock.withLock { state = next }
        didChangeValue(forKey: "isExecuting")
        if next == .finished { didChangeValue(forKey: "isFinished") }
    }
}
#endif
