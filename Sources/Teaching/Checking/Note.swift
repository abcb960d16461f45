import Foundation
import SlowServer

/// One thing that happened in a run. inview draws its timelines from these.
public struct Note: Codable, Sendable {
    public enum Kind: Codable, Sendable {
        case began(title: String)
        case visit(Visit)
        case lane(name: String, Doing)
        /// Without a lane, it concerns them all.
        case cancel(lane: String?)
        case log(String)
        /// The run waits for a key, or no longer does.
        case prompt(Prompt?)
        /// The main thread was free to draw.
        case frame
        case result([String])
        case verdict(Verdict)
    }

    /// Comes before the JSON of each note, to tell it from what the code prints.
    public static let sign: Character = "\u{1E}"

    /// Counts from 0.
    public let scene: Int
    /// Since the scene began.
    public let time: TimeInterval
    public let kind: Kind
}

/// What a lane of the timeline shows from now on.
public enum Doing: Codable, Equatable, Sendable {
    case nothing, waiting, downloading, running, blocked
    case showing(String)
    case wronglyShowing(String)
    /// These three take a moment, and leave the lane empty.
    case done, hungUp, wentWrong
}

public enum Prompt: Codable, Equatable, Sendable {
    case step(String)
    case cancel(String)
}

public enum Verdict: Codable, Equatable, Sendable {
    case passed
    case failed(why: String)
}

extension Note {
    /// For someone who runs a check by hand. Most notes have no words.
    var words: String? {
        switch kind {
        case .began(let title): title + ":"
        case .log(let text): String(format: "%6.2f s  ", time) + text
        case .verdict(.passed): "Passed."
        case .verdict(.failed(let why)): "Failed: " + why
        case .visit, .lane, .cancel, .prompt, .frame, .result: nil
        }
    }
}
