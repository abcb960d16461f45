import Checking
import Support

/// Something a learner can change, by key or by flag. A choice is kept as its index.
package enum Setting: String, CaseIterable, Sendable {
    case jobs, concurrency, timing, cancel, wait, beat

    /// Empty for a number.
    package var choices: [String] {
        switch self {
        case .timing: ["fixed", "random"]
        case .cancel: ["each"] + Setup.Moment.allCases.map(\.rawValue)
        case .wait: ["no", "yes"]
        case .jobs, .concurrency, .beat: []
        }
    }

    package var range: ClosedRange<Int> {
        switch self {
        case .jobs: 1...64
        case .concurrency: 1...16
        case .beat: 20...5000
        case .timing, .cancel, .wait: 0...choices.count - 1
        }
    }

    package var summary: String {
        switch self {
        case .jobs: "how many jobs, pictures or pages"
        case .concurrency: "how many run at once"
        case .timing: "whether the jobs of group take equal times"
        case .cancel: "when lifecycle cancels its operation"
        case .wait: "whether the caller in fan-in waits for the queue"
        case .beat: "the lessons' unit of time, in milliseconds (default: 500)"
        }
    }

    /// Its capital goes the other way.
    var key: Character {
        switch self {
        case .jobs: "j"
        case .concurrency: "c"
        case .timing: "t"
        case .cancel: "x"
        case .wait: "w"
        case .beat: "b"
        }
    }

    /// What one key press changes a number by.
    var stepSize: Int { self == .beat ? 100 : 1 }
}

package struct Settings: Equatable, Sendable {
    private var values: [Setting: Int]

    init(_ values: [Setting: Int]) {
        self.values = values
    }

    var present: [Setting] { Setting.allCases.filter(has) }

    package func has(_ setting: Setting) -> Bool { values[setting] != nil }

    /// Changes to settings that these do not have are passed over.
    package func changed(by changes: [Setting: Int]) -> Settings {
        var changed = self
        for (setting, value) in changes where has(setting) { changed.values[setting] = value }
        return changed
    }

    func value(of setting: Setting) -> Int { values[setting] ?? 0 }

    func text(of setting: Setting) -> String {
        let value = value(of: setting)
        switch setting {
        case .jobs, .concurrency: return "\(value)"
        case .beat: return "\(value) ms"
        case .timing, .cancel, .wait: return setting.choices[value]
        }
    }

    /// Numbers stop at their limits, and choices go round.
    mutating func step(_ setting: Setting, by direction: Int) {
        guard let value = values[setting] else { return }
        let stepped = value + direction * setting.stepSize
        if setting.choices.isEmpty || setting.range.contains(stepped) {
            values[setting] = stepped.clamped(to: setting.range)
        } else {
            values[setting] = direction > 0 ? setting.range.lowerBound : setting.range.upperBound
        }
    }
}

extension Setup {
    /// A cancel by hand needs time to aim.
    private static let slowMotion: Double = 3

    init(_ settings: Settings, cue: Cue) {
        self.init()
        purpose = .lesson
        self.cue = cue
        for setting in settings.present {
            let value = settings.value(of: setting)
            let choice = settings.text(of: setting)
            switch setting {
            case .jobs: jobs = value
            case .concurrency: concurrency = value
            case .timing: hasRandomTiming = choice == "random"
            case .cancel: moments = moments.filter { choice == "each" || choice == $0.rawValue }
            case .wait: waitsForQueue = choice == "yes"
            case .beat: beat = Seconds(value) / 1000
            }
        }
        if cue == .key { beat *= Self.slowMotion }
    }
}
