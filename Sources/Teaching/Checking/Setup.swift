import Foundation

/// What a run is for, and its settings. The defaults are an exercise's.
public struct Setup: Codable, Sendable {
    public enum Purpose: Codable, Sendable {
        /// Play the first scene, and tell what happened.
        case lesson
        /// Play every scene, and judge.
        case exercise
    }

    /// Who says when to cancel.
    public enum Cue: Codable, Sendable {
        case script, scriptOrKey, key
    }

    /// When `lifecycle` cancels its operation.
    public enum Moment: String, CaseIterable, Codable, Sendable {
        case never, before, during, after
    }

    public var purpose: Purpose = .exercise
    public var cue: Cue = .script
    /// The unit of time.
    public var beat: TimeInterval = 0.1
    public var jobs: Int = 3
    public var concurrency: Int = 2
    public var hasRandomTiming: Bool = false
    public var waitsForQueue: Bool = false
    public var moments: [Moment] = Moment.allCases

    public init() {}
}
