import Requests

/// The save that runs behind the list, and its panel.
package enum SavingState: Equatable, Sendable {
    case closed
    case running(SaveStatus)
    /// The panel stays until Esc.
    case over(SaveStatus)

    package var suggestedFolder: String {
        switch self {
        case .closed: "./picked"
        case .running(let status), .over(let status): status.folder
        }
    }

    var isRunning: Bool {
        if case .running = self { return true }
        return false
    }
}
