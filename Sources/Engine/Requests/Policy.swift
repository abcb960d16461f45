import Support
import ViewportKit

/// What happens to a row's work when the row leaves the view. All but `cancel` are here to be compared with it.
package enum Policy: String, CaseIterable, Sendable {
    case cancel, flag, keep, blocking

    /// Under `keep` the rest wait in line. A queue with thousands of operations gets slow, and that is not the lesson.
    private static let keptAttemptLimit: Int = 256

    /// Whether `cancel()` is called at all.
    package var cancelsLeavers: Bool { self != .keep }

    /// Whether running work listens for it.
    package var interruptsWork: Bool { self != .flag }

    /// Whether downloads stop early, a preview loads beside the list, and work may begin ahead of the view. The others
    /// are easier to follow without.
    package var takesShortcuts: Bool { self == .cancel }

    /// Whether the screen's thread stops for each attempt.
    package var blocksScreen: Bool { self == .blocking }

    package var summary: String {
        switch self {
        case .cancel: "a row that leaves is hung up on, and its decode stops"
        case .flag: "cancel() only sets a flag, so running work goes on"
        case .keep: "nothing is cancelled, so every row shown is finished"
        case .blocking: "the screen's thread waits for each row in turn"
        }
    }

    package func schedulerOptions(settle: Seconds) -> SchedulerOptions {
        var options = SchedulerOptions()
        options.settle = settle
        options.cancelsLeavers = cancelsLeavers
        switch self {
        case .cancel, .flag: break
        case .keep: options.attemptLimit = Self.keptAttemptLimit
        case .blocking: options.attemptLimit = 1
        }
        return options
    }
}
