extension Completions {
    static var fish: String {
        var lines: [String] = []
        for command in Command.named {
            lines.append("complete -c inview -n __fish_use_subcommand -a \(command) -d \(quoted(command.summary))")
        }
        for command in Command.named where !command.completionWords.isEmpty {
            lines.append("\(fishStart(for: [command])) -f -a '\(command.completionWords)'")
        }
        for group in OptionGroup.all {
            for option in group.options { lines.append(fishStart(for: group.commands) + fishFlag(for: option)) }
        }
        return lines.joined(separator: "\n")
    }

    /// The start of a completion that applies to these commands only.
    private static func fishStart(for commands: [Command]) -> String {
        let tests = commands.map { command in
            if command == .browse { return "not __fish_seen_subcommand_from \(command.completionWords)" }
            return "__fish_seen_subcommand_from \(command)"
        }
        return "complete -c inview -n \(quoted(tests.joined(separator: "; or ")))"
    }

    private static func fishFlag(for option: Option) -> String {
        var text = " -l \(option.name.trimmingPrefix("--"))"
        if let short = option.short { text += " -s \(short.trimmingPrefix("-"))" }
        if option.takesPath {
            text += " -r"
        } else if option.takesNextWord {
            text += " -x -a '\(option.completionWords)'"
        }
        return text + " -d \(quoted(option.summary))"
    }
}
