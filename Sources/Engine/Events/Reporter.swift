import Support
import ViewportKit

/// One operation's way into the event stream.
package struct Reporter: Sendable {
    package let attempt: RowAttempt
    package let stage: Stage
    private let stream: EventStream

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

    private func reportEnd(_ outcome: AsyncOperation.Outcome) {
        switch outcome {
        case .finished: report(.ended(.finished))
        case .cancelled: report(.ended(.cancelled))
        case .failed(let error): report(.ended(.failed(Failure(error).description)))
        }
    }
}
