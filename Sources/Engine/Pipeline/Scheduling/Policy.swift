/// What happens to a row's work when the row leaves the view. All but `cancel` are here to be compared with it.
package enum Policy: String, CaseIterable, Sendable {
    case cancel, flag, keep, blocking

    /// Whether `cancel()` is called at all.
    var cancelsLeavers: Bool { self != .keep }

    /// Whether running work listens for it.
    var interruptsWork: Bool { self != .flag }

    /// How many attempts may be on the queues. Under `keep` the rest wait in line, since a queue with thousands of
    /// waiting operations gets slow, and that is not the lesson.
    var window: Int { self == .blocking ? 1 : self == .keep ? 256 : .max }

    /// Whether a download may stop at the part of a file that is enough. The others are easier to follow without.
    var takesShortcuts: Bool { self == .cancel }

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
}
