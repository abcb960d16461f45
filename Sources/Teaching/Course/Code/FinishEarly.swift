import Foundation

private let filters: OperationQueue = OperationQueue()

func startRow(
    _ download: DownloadOperation, on queue: OperationQueue,
    filter: @escaping @Sendable (Photo?) -> Void
) {
    let filtering = BlockOperation { filter(download.photo) }
    filtering.addDependency(download)
    filters.addOperation(filtering)
    queue.addOperation(download)
}

final class DownloadOperation: Operation, @unchecked Sendable {
    private let transfer: Transfer
    private(set) var photo: Photo?

    init(_ transfer: Transfer) { self.transfer = transfer }

    #if BROKEN
    override func main() {
        transfer.request { photo in self.photo = photo }
    }
    #else
    /// With a start() of its own, it is finished when it says so.
    override func start() {
        if isCancelled {
            move(to: .finished)
            return
        }
        move(to: .executing)
        transfer.request { photo in
            self.photo = photo
            self.move(to: .finished)
        }
    }

    override func cancel() {
        super.cancel()
        transfer.hangUp()
    }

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
    #endif
}
