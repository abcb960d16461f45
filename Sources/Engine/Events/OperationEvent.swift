import Bytes
import Catalog
import Platform
import Support

package enum Stage: String, Sendable, CaseIterable {
    case download, filter
}

/// How an operation ended, in words for the screen.
package enum Outcome: Equatable, Sendable {
    case finished
    case cancelled
    /// `cancel()` was called, and the work ran to its end all the same.
    case finishedDespiteCancel
    case failed(String)

    /// What became of the work, in a trace's three words.
    package var name: String {
        switch self {
        case .finished, .finishedDespiteCancel: "finished"
        case .cancelled: "cancelled"
        case .failed: "failed"
        }
    }
}

/// One try at one row: a download and the filter that depends on it.
package struct RowAttempt: Hashable, Sendable {
    package let number: Int
    package let row: RowIndex
    /// Whether it was started for a picture that was not in view yet.
    package let beganAhead: Bool

    package init(number: Int, row: RowIndex, beganAhead: Bool = false) {
        self.number = number
        self.row = row
        self.beganAhead = beganAhead
    }

    package var subject: String { "row \(Format.count(row + 1))" }
}

/// What was done about an attempt when its row left the view.
package enum Consequence: Sendable {
    case goesOn
    /// `cancel()` was called, but running work does not listen.
    case flagged
    case cancelled
}

/// Why work ahead of the view was cancelled.
package enum DropReason: Sendable {
    /// The user turned round, jumped, changed the layout or stopped looking ahead.
    case noLongerAhead
    case fling
    case viewComesFirst
}

/// Something that happened to the work. Events are for showing and recording it: nothing is decided by them.
package struct OperationEvent: Sendable {
    package enum Change: Equatable, Sendable {
        case enqueued
        case started
        case progressed(DownloadProgress)
        case ended(Outcome)
    }

    package enum Kind: Equatable, Sendable {
        case operation(RowAttempt, Stage, Change)
        case leftView(RowAttempt, Consequence)
        /// Its row is in view now. It began ahead of the view, or was not cancelled when its row left.
        case returned(RowAttempt)
        case droppedAhead(RowAttempt, DropReason)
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
