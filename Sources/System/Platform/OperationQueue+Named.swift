import Foundation

extension OperationQueue {
    /// A queue for asynchronous operations, of which `width` run at once.
    package static func named(_ name: String, width: Int) -> OperationQueue {
        let queue = OperationQueue()
        queue.name = name
        queue.maxConcurrentOperationCount = width
        queue.underlyingQueue = starter
        return queue
    }

    /// Starting an asynchronous operation takes microseconds, so one serial queue can start them all. That keeps
    /// the starts in order, and gives them a thread that busy work elsewhere cannot take away.
    private static let starter: DispatchQueue = DispatchQueue(label: "operation-starts")
}
