import Platform
import Support

extension Invocation {
    private typealias Flag = (option: Option, value: String)

    init(arguments: [String]) throws {
        let (flags, words, literalWords) = try Self.split(arguments)
        operands = words + literalWords
        if let named = Command.named.first(where: { $0.rawValue == words.first }) {
            command = named
            operands.removeFirst()
        }

        let asksForHelp = flags.contains { ["--help", "--version", "--generate"].contains($0.option.name) }
        if command == .browse, operands.isEmpty, !Self.hasPipedInput, !asksForHelp { command = .demo }
        if command == .browse || command == .demo, !asksForHelp { try applyDefaults() }
        for flag in flags { try apply(flag) }
        let allowed = OptionGroup.options(for: command).map(\.name)
        if let stray = flags.first(where: { !allowed.contains($0.option.name) }), !wantsHelp {
            let homes = Command.allCases.filter {
                OptionGroup.options(for: $0).contains { $0.name == stray.option.name }
            }
            throw UsageError(
                "\(stray.option.name) does not apply here; it is for: \(homes.map(\.usage).joined(separator: "; "))")
        }
    }

    static var hasPipedInput: Bool { !Descriptor.standardInput.isTerminal }

    /// Those that do not suit the command are passed over, so that one setting serves both the demo and real lists.
    private mutating func applyDefaults() throws {
        do {
            let (flags, words, literalWords) = try Self.split(Self.words(in: System.variable("INVIEW_OPTS") ?? ""))
            if let word = (words + literalWords).first { throw UsageError("\"\(word)\" is not a flag") }
            let allowed = OptionGroup.options(for: command).map(\.name)
            for flag in flags where allowed.contains(flag.option.name) { try apply(flag) }
        } catch let mistake as UsageError {
            throw UsageError("INVIEW_OPTS: \(mistake.description)")
        }
    }

    /// Splits at spaces that are not inside quotes. Nothing is expanded.
    private static func words(in text: String) throws -> [String] {
        var (words, word, quote): ([String], String?, Character?) = ([], nil, nil)
        for letter in text + " " {
            if quote == nil, letter.isWhitespace {
                words += [word.take()].compactMap(\.self)
            } else if letter == quote || (quote == nil && "'\"".contains(letter)) {
                (quote, word) = (quote == nil ? letter : nil, word ?? "")
            } else {
                word = (word ?? "") + String(letter)
            }
        }
        guard quote == nil else { throw UsageError("a quote is never closed") }
        return words
    }

    private mutating func apply(_ flag: Flag) throws {
        do { try flag.option.apply(&self, flag.value) } catch let expected as UsageError {
            let given = flag.option.name == "--header" ? "" : ", not \"\(flag.value)\""  // It may hold a secret.
            throw UsageError("\(flag.option.name) takes \(expected.description)\(given)")
        }
    }

    /// Flags may come before, between and after the other words. Those after `--` are never flags or commands.
    private static func split(_ arguments: [String]) throws -> (flags: [Flag], words: [String], literalWords: [String])
    {
        let options = OptionGroup.all.flatMap(\.options)
        var (flags, words, rest): ([Flag], [String], ArraySlice<String>) = ([], [], arguments[...])
        while let argument = rest.popFirst(), argument != "--" {
            guard argument.hasPrefix("-"), argument != "-" else {
                words.append(argument)
                continue
            }
            let isLong = argument.hasPrefix("--")
            let name = String(isLong ? argument.prefix { $0 != "=" } : argument.prefix(2))
            let joined = argument == name ? nil : String(argument.dropFirst(name.count + (isLong ? 1 : 0)))
            guard let option = options.first(where: { $0.name == name || $0.short == name }) else {
                throw UsageError(
                    "unknown option \(name); \(Suggestion.for(name, among: options.map(\.name)) ?? "try inview --help")"
                )
            }
            switch option.value {
            case .none where joined != nil: throw UsageError("\(name) takes no value")
            case .none, .optional: flags.append((option, joined ?? ""))
            case .text, .choice:
                guard let value = joined ?? rest.popFirst() else {
                    throw UsageError("\(name) needs a value: \(option.synopsis)")
                }
                flags.append((option, value))
            }
        }
        return (flags, words, Array(rest))
    }
}
