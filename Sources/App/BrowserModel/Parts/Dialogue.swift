import Requests
import ScreenBasics

/// What the browser and the user are saying to each other.
package struct Dialogue: Sendable {
    /// What the next key means.
    package enum Mode: Equatable, Sendable {
        case browsing
        case help
        case typing(Prompt)
        case asking(Question)
    }

    package internal(set) var mode: Mode = .browsing
    /// Shown until the next key.
    package internal(set) var message: Message?
    /// Keys that came while a search was running. They must act on its result, not on the rows before it.
    var heldInput: [Input] = []
}

/// Something to answer with y or n.
package enum Question: Equatable, Sendable {
    case restoreMarks(count: Int)
    case quitWhileSaving
}

/// A line for the foot of the screen.
package enum Message: Equatable, Sendable {
    case remark(String)
    case warning(String)
    case error(String)
    case saveEnded(SaveStatus)
}
