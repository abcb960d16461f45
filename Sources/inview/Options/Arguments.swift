import Support

/// A command line, taken apart. Flags may come before, between and after the other words.
struct Arguments {
    struct Flag {
        let option: Option
        /// Empty where none was given.
        let value: String
    }

    private(set) var flags: [Flag] = []
    private(set) var words: [String] = []
    /// Those after `--`, which are never flags or commands.
    private(set) var literalWords: [String] = []

    init(_ arguments: [String]) throws {
        var rest = arguments[...]
        while let argument = rest.popFirst(), argument != "--" {
            if argument.hasPrefix("-"), argument != "-" {
                flags.append(try Self.flag(argument, takingValueFrom: &rest))
            } else {
                words.append(argument)
            }
        }
        literalWords = Array(rest)
    }

    private static func flag(_ argument: String, takingValueFrom rest: inout ArraySlice<String>) throws -> Flag {
        let (name, joinedValue) = split(argument)
        let option = try option(named: name)
        switch option.value {
        case .none where joinedValue != nil: throw UsageError("\(name) takes no value")
        case .none, .optional: return Flag(option: option, value: joinedValue ?? "")
        case .text, .choice:
            if let joinedValue { return Flag(option: option, value: joinedValue) }
            guard let next = rest.popFirst() else { throw UsageError("\(name) needs a value: \(option.synopsis)") }
            return Flag(option: option, value: next)
        }
    }

    /// A value may be joined to its flag: `--name=value`, or `-Nvalue`.
    private static func split(_ argument: String) -> (name: String, joinedValue: String?) {
        if argument.hasPrefix("--") {
            guard let equals = argument.firstIndex(of: "=") else { return (argument, nil) }
            return (String(argument[..<equals]), String(argument[equals...].dropFirst()))
        }
        guard argument.count > 2 else { return (argument, nil) }
        return (String(argument.prefix(2)), String(argument.dropFirst(2)))
    }

    private static func option(named name: String) throws -> Option {
        let options = OptionGroup.all.flatMap(\.options)
        if let option = options.first(where: { $0.spellings.contains(name) }) { return option }
        let advice = Suggestion.for(name, among: options.map(\.name)) ?? "try inview --help"
        throw UsageError("unknown option \(name); \(advice)")
    }
}
