import Support
import ViewportKit

/// One operation's way into the event stream.
package struct Reporter: Sendable {
    package let attempt: RowAttempt
    package let stage: Stage
    private let stream: EventStream
    /// An operation's own outcome is `cancelled` whatever its work went on to do. This is what is reported instead.
    private let outcomeIfCancelled: Locked<Outcome> = Locked(.cancelled)

    package init(_ attempt: RowAttempt, _ stage: Stage, to stream: EventStream) {
        self.attempt = attempt
        self.stage = stage
        self.stream = stream
    }

    package func report(_ change: OperationEvent.Change) {
        stream.send(OperationEvent(.operation(attempt, stage, change)))
    }

    /// Reports the whole life of an operation that is about to be enqueued.
    package func watch(_ operation: AsyncOperation) {
        report(.enqueued)
        operation.observe(onStart: { report(.started) }, onEnd: reportEnd)
    }

    /// For work that pays no heed to `cancel()`, to call before its operation finishes.
    package func noteEndOfHeedlessWork(throwing error: (any Error)?) {
        let outcome: Outcome
        switch error {
        case nil: outcome = .finishedDespiteCancel
        case is CancellationError: outcome = .cancelled
        case let error?: outcome = .failed(Failure(error).description)
        }
        outcomeIfCancelled.withLock { $0 = outcome }
    }

    private func reportEnd(_ outcome: AsyncOperation.Outcome) {
        switch outcome {
        case .finished: report(.ended(.finished))
        case .cancelled: report(.ended(outcomeIfCancelled.current))
        case .failed(let error): report(.ended(.failed(Failure(error).description)))
        }
    }
}
