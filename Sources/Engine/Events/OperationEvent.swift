import Bytes
import Catalog
import Platform
import Support

package enum Stage: String, Sendable, CaseIterable {
    case download, filter
}

package enum Outcome: Equatable, Sendable {
    case finished
    case cancelled
    case failed(String)

    package init(_ error: any Error) {
        self = error is CancellationError ? .cancelled : .failed(Failure(error).description)
    }

    package var name: String {
        switch self {
        case .finished: "finished"
        case .cancelled: "cancelled"
        case .failed: "failed"
        }
    }
}

/// One try at one row: a download and the filter that depends on it.
package struct Attempt: Hashable, Sendable {
    package let number: Int
    package let row: RowIndex

    package init(number: Int, row: RowIndex) {
        self.number = number
        self.row = row
    }
}

/// What was done about an attempt when its row left the view.
package enum Consequence: Sendable {
    case none
    /// `cancel()` was called, but running work does not listen.
    case flagged
    case cancelled
}

package struct OperationEvent: Sendable {
    package enum Change: Equatable, Sendable {
        case enqueued
        case started
        case progressed(DownloadProgress)
        case ended(Outcome)
    }

    package enum Kind: Equatable, Sendable {
        case operation(Attempt, Stage, Change)
        case leftView(Attempt, Consequence)
        /// Only an attempt that was not cancelled can see its row come back.
        case returned(Attempt)
        /// The row came and went without an attempt.
        case skipped(RowIndex)
        case note(String)
    }

    package let time: Seconds
    package let kind: Kind

    package init(_ kind: Kind, at time: Seconds = Uptime.now) {
        self.kind = kind
        self.time = time
    }
}

/// Every operation reports here. Whatever shows or records the work reads from here.
package typealias EventStream = Mailbox<OperationEvent>

/// One operation's way into the event stream.
package struct Reporter: Sendable {
    package let attempt: Attempt
    package let stage: Stage
    private let stream: EventStream

    package init(_ attempt: Attempt, _ stage: Stage, to stream: EventStream) {
        self.attempt = attempt
        self.stage = stage
        self.stream = stream
    }

    package func report(_ change: OperationEvent.Change) {
        stream.send(OperationEvent(.operation(attempt, stage, change)))
    }
}
