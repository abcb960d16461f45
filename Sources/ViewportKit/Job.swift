import Foundation

/// The operations that one key needs, such as a download and then a filter, and the value that they make.
public struct Job<Value: Sendable>: Sendable {
    /// An operation that has not been enqueued, and the queue to run it on.
    public typealias Step = (operation: AsyncOperation, queue: OperationQueue)

    /// How far a job has got.
    public enum Progress: Sendable {
        /// A step before the last is waiting or running.
        case onEarlyStep
        /// Every step before the last has finished.
        case onLastStep
        /// Every step finished, or one failed.
        case ended(Result<Value, any Error>)
        /// A step was cancelled, and none is left.
        case cancelled
    }

    let steps: [Step]
    private let value: @Sendable () throws -> Value

    /// Each step starts when the one before has finished. `value` is called after the last, on any thread.
    public init(_ steps: [Step], value: @escaping @Sendable () throws -> Value) {
        self.steps = steps
        self.value = value
    }

    var operations: [AsyncOperation] { steps.map(\.operation) }

    func progress() -> Progress {
        var finishedCount = 0
        var cancelledCount = 0
        for operation in operations {
            switch operation.outcome {
            case .finished: finishedCount += 1
            case .cancelled: cancelledCount += 1
            case .failed(let error): return .ended(.failure(error))
            case nil: break
            }
        }
        if finishedCount == steps.count { return .ended(Result(catching: value)) }
        if finishedCount + cancelledCount == steps.count { return .cancelled }
        if finishedCount == steps.count - 1 { return .onLastStep }
        return .onEarlyStep
    }
}
