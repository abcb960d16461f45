/// Puts `"$@"` into a user's command, where the shell can take the addresses for nothing but arguments.
enum ShellScript {
    private static let allArguments: String = "\"$@\""
    private static let placeholders: Set<Substring> = ["{}", "'{}'", "\"{}\""]

    static func of(_ command: String) -> String {
        var words: [Substring] = []
        var openQuote: Character?
        for word in command.split(separator: " ", omittingEmptySubsequences: false) {
            // Inside quotes it may be the text of another shell's command.
            let isPlaceholder = openQuote == nil && placeholders.contains(word)
            words.append(isPlaceholder ? allArguments[...] : word)
            openQuote = quoteLeftOpen(by: word, after: openQuote)
        }
        let script = words.joined(separator: " ")
        let usesRows = script.contains(/\$\{?([@*#1-9]|INVIEW_)/)
        return usesRows || !isOneProgram(script) ? script : script + " " + allArguments
    }

    /// After `gimp &` or `x=1`, the first address would be run as a program.
    private static func isOneProgram(_ script: String) -> Bool {
        let program = script.prefix { $0 != " " }
        return !program.contains(/[=<>$!{]/) && !script.contains(/[;&|#(`\n]/) && !script.hasSuffix("\\")
    }

    private static func quoteLeftOpen(by word: Substring, after earlier: Character?) -> Character? {
        var open = earlier
        var isEscaped = false
        for character in word {
            if !isEscaped, character == open {
                open = nil
            } else if !isEscaped, open == nil, character == "'" || character == "\"" {
                open = character
            }
            isEscaped = !isEscaped && character == "\\" && open != "'"
        }
        return open
    }
}
