import Foundation

/// A subclass overrides main(), and calls finish() when its work is over.
class AsyncOperation: Operation, @unchecked Sendable {
    override func start() {
        if isCancelled {
            finish()
            return
        }
        move(to: .executing)
        main()
    }

    #if BROKEN
    override func cancel() {
        super.cancel()
        finish()
    }
    #else
    // There is no cancel() here. One that waits is finished by start(),
    // when its turn comes, and one that runs by its own interrupted work.
    #endif

    func finish() { move(to: .finished) }

    private enum State { case waiting, executing, finished }
    private let lock: NSLock = NSLock()
    private var state: State = .waiting

    override var isAsynchronous: Bool { true }
    override var isExecuting: Bool { lock.withLock { state == .executing } }
    override var isFinished: Bool { lock.withLock { state == .finished } }

    private func move(to next: State) {
        willChangeValue(forKey: "isExecuting")
        if next == .finished { willChangeValue(forKey: "isFinished") }
        lock.withLock { state = next }
        didChangeValue(forKey: "isExecuting")
        if next == .finished { didChangeValue(forKey: "isFinished") }
    }
}

final class ThumbnailOperation: AsyncOperation, @unchecked Sendable {
    private let transfer: Transfer

    init(_ transfer: Transfer) { self.transfer = transfer }

    override func main() {
        transfer.request { _ in self.finish() }
    }

    override func cancel() {
        super.cancel()
        transfer.hangUp()
    }
}
