import Foundation

/// When work starts, and what happens to it when its key leaves the view.
public struct SchedulerOptions: Sendable {
    /// During a fling, how long a key has to stay in view before its work starts. The default is longer than the gap
    /// between two repeats of a held key, and too short to notice.
    public var settle: TimeInterval = 0.05
    /// Whether work is cancelled when its key leaves the view. If not, it runs to its end and its result is kept.
    public var cancelsLeavers: Bool = true
    /// How many attempts may be on the queues at once. The others wait in line.
    public var attemptLimit: Int = .max

    /// Makes the defaults.
    public init() {}
}
