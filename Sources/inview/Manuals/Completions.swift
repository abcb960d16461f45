import Lessons

enum Completions {
    static var bash: String {
        let values = OptionGroup.all.flatMap(\.options).filter(\.takesNextWord).map { option in
            "        \(option.spellings.joined(separator: "|"))) words='\(option.choices.joined(separator: " "))' ;;"
        }
        let commands = (Command.named + [.browse]).map { command in
            let flags = OptionGroup.options(for: command).map(\.name).joined(separator: " ")
            return
                "        \(command == .browse ? "*" : command.rawValue)) flags='\(flags)' words='\(command.words.joined(separator: " "))' ;;"
        }
        return """
            _inview() {
                local word=${COMP_WORDS[COMP_CWORD]} flags words
                case ${COMP_WORDS[1]} in
            \(commands.joined(separator: "\n"))
                esac
                [[ $COMP_CWORD -gt 1 && $words == demo* ]] && words=
                [[ $word == -* ]] && words=$flags
                case ${COMP_WORDS[COMP_CWORD - 1]} in
            \(values.joined(separator: "\n"))
                esac
                mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
                [[ $COMP_CWORD -eq 1 ]] && mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
                return 0
            }
            complete -o default -o filenames -F _inview inview
            """
    }

    static var zsh: String {
        let commands = (Command.named + [.browse]).map { command in
            let specifications = OptionGroup.options(for: command).flatMap { option in
                let action =
                    option.choices.isEmpty
                    ? (option.takesPath ? "_files" : " ") : "(\(option.choices.joined(separator: " ")))"
                return option.spellings.map {
                    "*\($0)[\(option.summary)]" + (option.takesNextWord ? ":value:\(action)" : "")
                }
            }
            let words = "(\(command.words.joined(separator: " ")))"
            let operands =
                command == .browse
                ? ["1:source:{_alternative 'commands:command:\(words)' 'files:file:_files'}", "*:source:_files"]
                : ["*:operand:" + (command.words.isEmpty ? "_files" : words)]
            return
                "    \(command == .browse ? "*" : command.rawValue)) _arguments \((specifications + operands).map(quoted).joined(separator: " \\\n        ")) ;;"
        }
        return (["#compdef inview", "case $words[2] in"] + commands + ["esac"]).joined(separator: "\n")
    }

    static var fish: String {
        let named = Command.named.map(\.rawValue).joined(separator: " ")
        func start(_ commands: [Command]) -> String {
            let tests = commands.map {
                $0 == .browse ? "not __fish_seen_subcommand_from \(named)" : "__fish_seen_subcommand_from \($0)"
            }
            return "complete -c inview -n \(quoted(tests.joined(separator: "; or ")))"
        }
        var lines = Command.named.map {
            "complete -c inview -n __fish_use_subcommand -a \($0) -d \(quoted($0.summary))"
        }
        lines += Command.named.filter { !$0.words.isEmpty }.map {
            "\(start([$0])) -f -a '\($0.words.joined(separator: " "))'"
        }
        for group in OptionGroup.all {
            for option in group.options {
                let value =
                    !option.takesNextWord
                    ? "" : option.takesPath ? " -r" : " -x -a '\(option.choices.joined(separator: " "))'"
                lines.append(
                    "\(start(group.commands)) -l \(option.name.dropFirst(2))\(option.short.map { " -s \($0.dropFirst())" } ?? "")\(value) -d \(quoted(option.summary))"
                )
            }
        }
        return lines.joined(separator: "\n")
    }

    private static func quoted(_ text: String) -> String {
        "'" + text.map { $0 == "'" ? "'\\''" : String($0) }.joined() + "'"
    }
}

extension Command {
    /// What may follow it, other than flags and files.
    fileprivate var words: [String] {
        switch self {
        case .browse: Command.named.map(\.rawValue)
        case .learn: Lesson.all.map(\.name)
        case .cache: ["info", "clear"]
        case .demo, .list, .save: []
        }
    }
}

extension Option {
    fileprivate var spellings: [String] { [name, short].compactMap(\.self) }
    fileprivate var takesPath: Bool { value == .text("FILE") || value == .text("DIR") }
    fileprivate var choices: [String] { if case .choice(let names) = value { names } else { [] } }

    fileprivate var takesNextWord: Bool {
        switch value {
        case .text, .choice: true
        case .none, .optional: false
        }
    }
}
