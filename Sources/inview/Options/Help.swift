import Support

enum Help {
    static let tagline: String = "look through a list of pictures, loading only the rows in view"

    /// Browsing's help covers everything; a subcommand's covers only itself.
    static func text(for command: Command) -> String {
        let commands = command == .browse ? Command.allCases : [command]
        var lines = ["inview: \(tagline)", "", "Usage:"] + commands.flatMap { entry($0.usage, $0.summary) }
        for group in OptionGroup.all where group.commands.contains(where: commands.contains) {
            lines += ["", group.title + ":"] + group.options.flatMap { entry($0.synopsis, $0.summary) }
        }
        lines += ["", "With no source and nothing piped in, inview runs the demo. There, ? lists the keys."]
        return lines.joined(separator: "\n")
    }

    private static func entry(_ term: String, _ summary: String) -> [String] {
        let indent = 30
        var lines = ["  " + term]
        for (number, word) in summary.split(separator: " ").enumerated() {
            if lines[lines.count - 1].count + (number == 0 ? 80 - indent + 1 : word.count) >= 80 { lines.append("") }
            lines[lines.count - 1] = lines[lines.count - 1].padded(to: indent - 1) + " " + word
        }
        return lines
    }
}
