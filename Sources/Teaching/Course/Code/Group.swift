import Foundation

/// Downloads them all, at most `limit` at once, and then calls `done`.
func downloadAll(
    _ names: [String], from server: SlowServer, limit: Int,
    then done: @escaping @Sendable () -> Void
) {
    #if BROKEN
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
    #else
    let queue = OperationQueue()
    queue.maxConcurrentOperationCount = limit
    // A job that waits is only an object in a list.
    let jobs = names.map { name in BatchJob(server.transfer(of: name)) }
    let last = BlockOperation(block: done)
    for job in jobs { last.addDependency(job) }
    queue.addOperations([last] + jobs, waitUntilFinished: false)
    #endif
}
#if MENDED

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
