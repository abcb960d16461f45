import Support

struct UsageError: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) {
        self.description = description
    }
}

/// One flag: how it is written, what it means and what it sets.
struct Option {
    enum Value: Equatable {
        case none
        case text(String)
        /// Only when joined to the flag with `=`.
        case optional(String)
        case choice([String])
    }

    let name: String
    var short: String?
    let value: Value
    let summary: String
    /// Throws a `UsageError` that says what would have been right.
    let apply: (inout Invocation, String) throws -> Void

    var spellings: [String] {
        guard let short else { return [name] }
        return [name, short]
    }

    var synopsis: String {
        let flags = spellings.reversed().joined(separator: ", ")
        switch value {
        case .none: return flags
        case .text(let placeholder): return "\(flags) \(placeholder)"
        case .optional(let placeholder): return "\(flags)[=\(placeholder)]"
        case .choice(let names): return "\(flags) \(names.joined(separator: "|"))"
        }
    }

    static func flag(_ name: String, short: String? = nil, _ summary: String, set: @escaping (inout Invocation) -> Void)
        -> Option
    {
        Option(name: name, short: short, value: .none, summary: summary) { invocation, _ in set(&invocation) }
    }

    static func text(
        _ name: String, short: String? = nil, _ placeholder: String, _ summary: String,
        set: @escaping (inout Invocation, String) throws -> Void
    ) -> Option {
        Option(name: name, short: short, value: .text(placeholder), summary: summary) { invocation, text in
            guard !text.isEmpty else { throw UsageError("a \(placeholder)") }
            try set(&invocation, text)
        }
    }

    static func count(
        _ name: String, _ placeholder: String = "N", in range: ClosedRange<Int>, _ summary: String,
        set: @escaping (inout Invocation, Int) -> Void
    ) -> Option {
        Option(name: name, value: .text(placeholder), summary: summary) { invocation, text in
            guard let number = Int(text), range.contains(number) else {
                throw UsageError("a whole number from \(range.lowerBound) to \(range.upperBound)")
            }
            set(&invocation, number)
        }
    }

    static func milliseconds(_ name: String, _ summary: String, set: @escaping (inout Invocation, Seconds) -> Void)
        -> Option
    {
        count(name, "MS", in: 0...600_000, summary) { invocation, number in set(&invocation, Seconds(number) / 1000) }
    }

    static func choice<Choice: CaseIterable & RawRepresentable<String>>(
        _ name: String, _ summary: String, set: @escaping (inout Invocation, Choice) -> Void
    ) -> Option {
        let choices = Array(Choice.allCases)
        return choice(name, among: choices.map(\.rawValue), summary) { invocation, index in
            set(&invocation, choices[index])
        }
    }

    static func choice(
        _ name: String, among names: [String], _ summary: String,
        set: @escaping (inout Invocation, _ index: Int) -> Void
    ) -> Option {
        Option(name: name, value: .choice(names), summary: summary) { invocation, text in
            guard let index = names.firstIndex(of: text) else {
                throw UsageError("one of \(names.joined(separator: ", "))")
            }
            set(&invocation, index)
        }
    }

    /// A number that may end in a unit, such as "2.5M". `units` has lower-case keys, and "" for a bare number.
    static func quantity(
        _ name: String, _ placeholder: String, units: [String: Double], in range: ClosedRange<Double>,
        expecting: String,
        _ summary: String, set: @escaping (inout Invocation, Double) -> Void
    ) -> Option {
        Option(name: name, value: .text(placeholder), summary: summary) { invocation, text in
            let digits = text.prefix { $0.isNumber || $0 == "." }
            let unitName = text.dropFirst(digits.count).trimmed.lowercased()
            guard let number = Double(digits), let unit = units[unitName], range.contains(number * unit) else {
                throw UsageError(expecting)
            }
            set(&invocation, number * unit)
        }
    }
}
