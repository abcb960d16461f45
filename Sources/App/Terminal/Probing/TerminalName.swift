/// What a terminal is called, such as "kitty(0.35.2)", and what follows from that. It is empty if nothing says.
struct TerminalName {
    private static let firstKittyWithPlaceholders: [Int] = [0, 28]

    let text: String

    init(_ text: String) {
        self.text = text
    }

    init(guessedFrom environment: [String: String]) {
        let type = environment["TERM"] ?? ""
        // Under a multiplexer, the other variables tell of the terminal in which it was once started.
        let isMultiplexer = type.hasPrefix("screen") || type.hasPrefix("tmux") || environment["STY"] != nil
        if isMultiplexer {
            text = ""
        } else if type == "xterm-kitty" {
            text = "kitty"
        } else if type == "xterm-ghostty" {
            text = "Ghostty"
        } else {
            // Not LC_TERMINAL, which SSH and mosh pass on whatever lies in between.
            text = environment["TERM_PROGRAM"] ?? ""
        }
    }

    var hasKittyGraphics: Bool { isOne(of: "kitty", "ghostty", "konsole") }
    var hasITerm2Graphics: Bool { isOne(of: "iterm", "wezterm") }
    /// These have iTerm2's pictures only while the setting that also gives them sixel is on.
    var isXtermJS: Bool { isOne(of: "vscode", "xterm.js") }

    var hasDirectColor: Bool { hasKittyGraphics || hasITerm2Graphics || isXtermJS }
    var isZellij: Bool { isOne(of: "zellij") }

    /// There is no way to ask a terminal this.
    var hasPlaceholders: Bool {
        guard isOne(of: "kitty") else { return isOne(of: "ghostty") }
        let version = text.split { !$0.isNumber }.compactMap { Int($0) }
        return !version.lexicographicallyPrecedes(Self.firstKittyWithPlaceholders)
    }

    private func isOne(of families: String...) -> Bool {
        families.contains(where: text.lowercased().hasPrefix)
    }
}
