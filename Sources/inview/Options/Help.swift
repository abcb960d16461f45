import Support

enum Help {
    static let tagline: String = "look through a list of pictures, loading only the rows in view"

    private static let width: Int = 80
    /// Where the summaries start.
    private static let indent: Int = 30

    /// Browsing's help covers everything; a subcommand's covers only itself.
    static func text(for command: Command) -> String {
        let commands = command == .browse ? Command.allCases : [command]
        var lines = ["inview: \(tagline)", "", "Usage:"]
        for command in commands { lines += entry(command.usage, command.summary) }
        for group in OptionGroup.all where group.commands.contains(where: commands.contains) {
            lines += ["", group.title + ":"]
            for option in group.options { lines += entry(option.synopsis, option.summary) }
        }
        lines += ["", "With no source and nothing piped in, inview runs the demo. There, ? lists the keys."]
        return lines.joined(separator: "\n")
    }

    private static func entry(_ term: String, _ summary: String) -> [String] {
        var lines: [String] = []
        var line = "  " + term
        // A long term has a line to itself.
        if line.count >= indent - 1 {
            lines.append(line)
            line = ""
        }
        for word in summary.split(separator: " ") {
            if line.count + word.count >= width {
                lines.append(line)
                line = ""
            }
            line = line.padded(to: indent - 1) + " " + word
        }
        return lines + [line]
    }
}
