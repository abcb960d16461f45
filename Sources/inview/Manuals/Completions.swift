import Lessons

/// Each shell's completions are in a file of their own. This is what they share.
enum Completions {
    /// In the order of a shell's `case`, where browsing is what matches last.
    static var commands: [Command] { Command.named + [.browse] }

    static func quoted(_ text: String) -> String {
        "'" + text.replacing("'", with: #"'\''"#) + "'"
    }
}

extension Command {
    /// What it matches in a shell's `case`.
    var casePattern: String { self == .browse ? "*" : rawValue }

    /// What may follow it, other than flags and files, with spaces between.
    var completionWords: String {
        switch self {
        case .browse: Command.named.map(\.rawValue).joined(separator: " ")
        case .learn: Lesson.all.map(\.name).joined(separator: " ")
        case .cache: "info clear"
        case .demo, .list, .save, .check: ""
        }
    }
}

extension Option {
    var takesPath: Bool { value == .text("FILE") || value == .text("DIR") }

    /// Its choices, with spaces between.
    var completionWords: String {
        guard case .choice(let names) = value else { return "" }
        return names.joined(separator: " ")
    }

    var takesNextWord: Bool {
        switch value {
        case .text, .choice: true
        case .none, .optional: false
        }
    }
}
