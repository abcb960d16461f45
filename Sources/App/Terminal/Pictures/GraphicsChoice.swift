import Graphics
import Support

/// Which way of showing pictures suits a terminal, judged by what is known of it so far.
package struct GraphicsChoice: Equatable {
    package struct Clues {
        /// From `--graphics`.
        package var forced: Graphics?
        package var environment: [String: String] = [:]
        /// The terminal's answer to XTVERSION, such as "kitty(0.35.2)".
        package var name: String?
        package var claimsSixel: Bool = false
        /// tmux's answer to `tmuxQuestion`.
        package var tmuxAnswer: String = ""

        package init() {}
    }

    static let tmuxQuestion: String = "#{allow-passthrough}|#{client_termfeatures}|#{client_termtype}"

    package let graphics: Graphics
    package let usesPlaceholders: Bool
    package let reason: String
    let isInTmux: Bool

    package init(_ clues: Clues, display: Display) {
        let tmux = clues.tmuxAnswer.split(separator: "|", maxSplits: 2, omittingEmptySubsequences: false).map(\.trimmed)
        isInTmux = clues.name.map { $0.hasPrefix("tmux") } ?? (clues.environment["TMUX"] != nil)
        // Variables leak from one terminal into another, so its own answer counts for more.
        let name = isInTmux ? tmux.last ?? "" : clues.name ?? Self.name(in: clues.environment)
        let isOneOf = { (families: [String]) in families.contains(where: name.lowercased().hasPrefix) }
        let version = name.split { !$0.isNumber }.compactMap { Int($0) }
        let hasPlaceholders =
            isOneOf(["ghostty"]) || (isOneOf(["kitty"]) && !version.lexicographicallyPrecedes([0, 28]))
        let canWritePlaceholders = display.isUnicode && display.colors != .none
        usesPlaceholders = canWritePlaceholders && (hasPlaceholders || isInTmux)
        if let forced = clues.forced {
            (graphics, reason) = (forced, "--graphics says so")
        } else if clues.environment["NO_COLOR"] ?? "" != "" {
            (graphics, reason) = (.cells, "NO_COLOR is set")
        } else if isInTmux, hasPlaceholders, canWritePlaceholders {
            (graphics, reason) =
                ["on", "all", "1"].contains(tmux[0])
                ? (.kitty, "tmux runs in \(name)") : (.cells, "tmux's allow-passthrough is off")
        } else if isInTmux {
            // tmux claims sixel whatever the terminal outside it can do.
            let hasSixel = clues.claimsSixel && tmux.dropFirst().first?.contains("sixel") == true
            (graphics, reason) =
                hasSixel
                ? (.sixel, "tmux and its terminal have it") : (.cells, "tmux cannot pass pixels to this terminal")
        } else if isOneOf(["kitty", "ghostty", "konsole"]) {
            (graphics, reason) = (.kitty, "the terminal is \(name)")
        } else if isOneOf(["iterm", "wezterm"]) || (isOneOf(["vscode", "xterm.js"]) && clues.claimsSixel) {
            (graphics, reason) = (.iterm2, "the terminal is \(name)")
        } else {
            (graphics, reason) =
                clues.claimsSixel ? (.sixel, "the terminal says it has it") : (.cells, "the terminal offers no pixels")
        }
    }

    package var summary: String {
        "\(graphics.rawValue)\(graphics == .kitty && usesPlaceholders ? " with placeholders" : ""), because \(reason)"
    }

    var layer: any PictureLayer {
        graphics == .kitty
            ? KittyPictures(usesPlaceholders: usesPlaceholders, isInTmux: isInTmux)
            : PaintedPictures(isInTmux: isInTmux)
    }

    private static func name(in environment: [String: String]) -> String {
        let type = environment["TERM"] ?? ""
        if type.hasPrefix("screen") || type.hasPrefix("tmux") { return "" }
        return ["xterm-kitty": "kitty", "xterm-ghostty": "Ghostty"][type] ?? environment["TERM_PROGRAM"] ?? environment[
            "LC_TERMINAL"] ?? ""
    }
}
