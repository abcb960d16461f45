import Platform
import Support

extension Invocation {
    /// These print something about inview itself, and run no command.
    private static let helpFlags: Set<String> = ["--help", "--version", "--generate"]

    /// `defaults` is the text of INVIEW_OPTS.
    init(arguments: [String], defaults: String, hasPipedInput: Bool) throws {
        let given = try Arguments(arguments)
        self.hasPipedInput = hasPipedInput
        operands = given.words + given.literalWords
        if let named = Command.named.first(where: { $0.rawValue == given.words.first }) {
            command = named
            operands.removeFirst()
        }
        let asksForHelp = given.flags.contains { Self.helpFlags.contains($0.option.name) }
        if !asksForHelp {
            if meansFileCalledCheck(given.flags) {
                command = .browse
                operands = [Command.check.rawValue]
            }
            if command == .browse, operands.isEmpty, !hasPipedInput { command = .demo }
            if command == .browse || command == .demo { try apply(defaults: defaults) }
        }
        // One on the command line overrules that of the defaults.
        conditions = []
        for flag in given.flags { try apply(flag) }
        if !wantsHelp { try checkThatAllApply(given.flags) }
    }

    /// Scripts from before there was such a command name a list that way.
    private func meansFileCalledCheck(_ flags: [Arguments.Flag]) -> Bool {
        guard command == .check, operands.isEmpty, Files.exists(Command.check.rawValue) else { return false }
        return flags.allSatisfy { Command.browse.takes($0.option) }
    }

    /// Those that do not suit the command are passed over, so that one setting serves both the demo and real lists.
    private mutating func apply(defaults: String) throws {
        do {
            let given = try Arguments(ShellWords.split(defaults))
            if let word = (given.words + given.literalWords).first { throw UsageError("\"\(word)\" is not a flag") }
            for flag in given.flags where command.takes(flag.option) { try apply(flag) }
        } catch {
            throw UsageError("INVIEW_OPTS: \(error)")
        }
    }

    private mutating func apply(_ flag: Arguments.Flag) throws {
        do {
            try flag.option.apply(&self, flag.value)
        } catch let expected as UsageError {
            let mayBeSecret = flag.option.name == "--header"
            let given = mayBeSecret ? "" : ", not \"\(flag.value)\""
            throw UsageError("\(flag.option.name) takes \(expected)\(given)")
        }
    }

    private func checkThatAllApply(_ flags: [Arguments.Flag]) throws {
        for flag in flags where !command.takes(flag.option) {
            let homes = Command.allCases.filter { $0.takes(flag.option) }.map(\.usage)
            throw UsageError("\(flag.option.name) does not apply here; it is for: \(homes.joined(separator: "; "))")
        }
    }
}

extension Command {
    fileprivate func takes(_ option: Option) -> Bool {
        OptionGroup.options(for: self).contains { $0.name == option.name }
    }
}
