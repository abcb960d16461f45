extension Completions {
    static var zsh: String {
        var lines = ["#compdef inview", "case $words[2] in"]
        for command in commands {
            let specifications = OptionGroup.options(for: command).flatMap(zshFlags) + zshOperands(of: command)
            let arguments = specifications.map(quoted).joined(separator: " \\\n        ")
            lines.append("    \(command.casePattern)) _arguments \(arguments) ;;")
        }
        lines.append("esac")
        return lines.joined(separator: "\n")
    }

    private static func zshFlags(for option: Option) -> [String] {
        option.spellings.map { "*\($0)[\(option.summary)]" + zshValue(of: option) }
    }

    private static func zshValue(of option: Option) -> String {
        switch option.value {
        case .none, .optional: ""
        case .choice: ":value:(\(option.completionWords))"
        case .text where option.takesPath: ":value:_files"
        case .text: ":value: "
        }
    }

    private static func zshOperands(of command: Command) -> [String] {
        let words = command.completionWords
        if command == .browse {
            return ["1:source:{_alternative 'commands:command:(\(words))' 'files:file:_files'}", "*:source:_files"]
        }
        return words.isEmpty ? ["*:operand:_files"] : ["*:operand:(\(words))"]
    }
}
