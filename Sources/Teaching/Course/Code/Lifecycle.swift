import Foundation

final class PhotoOperation: Operation, @unchecked Sendable {
    override var isAsynchronous: Bool { true }
    override var isExecuting: Bool { lock.withLock { state == .executing } }
    override var isFinished: Bool { lock.withLock { state == .finished } }

    override func start() {
        willChangeValue(forKey: "isExecuting")
        lock.withLock { state = .executing }
        didChangeValue(forKey: "isExecuting")
        #if MENDED
        // The queue starts a cancelled operation too, so that it can end.
        if isCancelled {
            finish()
            return
        }
        #endif
        transfer.request { _ in self.finish() }
    }

    private func finish() {
        willChangeValue(forKey: "isExecuting")
        #if MENDED
        willChangeValue(forKey: "isFinished")
        #endif
        lock.withLock { state = .finished }
        didChangeValue(forKey: "isExecuting")
        #if MENDED
        // This frees its place in the queue, and readies its dependents.
        didChangeValue(forKey: "isFinished")
        #endif
    }

    override func cancel() {
        super.cancel()
        transfer.hangUp()
    }

    private enum State { case waiting, executing, finished }
    private let lock: NSLock = NSLock()
    private var state: State = .waiting
    private let transfer: Transfer

    init(_ transfer: Transfer) { self.transfer = transfer }
}
