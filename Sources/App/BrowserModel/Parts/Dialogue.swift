import Requests
import ScreenBasics

/// What the browser and the user are saying to each other.
package struct Dialogue: Sendable {
    /// What the next key means.
    package enum Mode: Equatable, Sendable {
        case browsing
        case help
        /// The selected row's, whole.
        case record
        /// Its fields, to choose among. The cursor is on one of them.
        case fields(cursor: Int)
        case typing(Prompt)
        case asking(Confirmation)

        /// Whether it takes the place of the rows.
        package var isAboutOneRow: Bool {
            switch self {
            case .record, .fields: true
            case .browsing, .help, .typing, .asking: false
            }
        }
    }

    package internal(set) var mode: Mode = .browsing
    /// Shown until the next key.
    package internal(set) var message: Message?
    /// Of the help or the record.
    package internal(set) var scroll: PageScroll = PageScroll()
    /// Keys that came while a search was running. They must act on its result, not on the rows before it.
    var heldInput: [Input] = []
}

/// Something to answer with y or n.
package enum Confirmation: Equatable, Sendable {
    case restoreMarks(count: Int)
    case quitWhileSaving
    /// For marked rows that the user may not have in mind.
    case runOnMarked(UserKey, rowCount: Int)
}

/// A line for the foot of the screen.
package enum Message: Equatable, Sendable {
    case remark(String)
    case warning(String)
    case error(String)
    case saveEnded(SaveStatus)
}
