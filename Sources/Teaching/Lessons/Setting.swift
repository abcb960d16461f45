import Support

/// Something a learner can change, by key or by flag. A choice is kept as its index.
package enum Setting: String, CaseIterable, Sendable {
    case jobs, concurrency, timing, cancel, wait, beat

    /// Empty for a number.
    package var choices: [String] {
        switch self {
        case .timing: ["fixed", "random"]
        case .cancel: ["each", "never", "before", "during", "after"]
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
    var key: Character { self == .cancel ? "x" : Character(rawValue.prefix(1).description) }
}

package struct Settings: Sendable {
    package var values: [Setting: Int]

    init(_ values: [Setting: Int]) {
        self.values = values
    }

    var jobs: Int { values[.jobs] ?? 1 }
    var concurrency: Int { values[.concurrency] ?? 1 }
    var beat: Seconds { Seconds(values[.beat] ?? 0) / 1000 }
    var present: [Setting] { Setting.allCases.filter { values[$0] != nil } }

    func text(of setting: Setting) -> String {
        let value = values[setting] ?? 0
        return setting.choices.isEmpty ? "\(value)\(setting == .beat ? " ms" : "")" : setting.choices[value]
    }

    mutating func step(_ setting: Setting, by direction: Int) {
        guard let value = values[setting] else { return }
        let count = setting.choices.count
        values[setting] =
            count > 0
            ? (value + direction + count) % count
            : (value + direction * (setting == .beat ? 100 : 1)).clamped(to: setting.range)
    }
}
