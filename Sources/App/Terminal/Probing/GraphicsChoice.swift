import Graphics

/// Which way of showing pictures suits a terminal, judged by what is known of it so far.
package struct GraphicsChoice: Equatable {
    package struct Clues {
        /// From `--graphics`.
        package var forced: Graphics?
        package var environment: [String: String] = [:]
        /// The terminal's answer to XTVERSION, such as "kitty(0.35.2)".
        package var name: String?
        package var claimsSixel: Bool = false
        /// Whether the first round of questions is over.
        package var hasAnswered: Bool = false
        package var tmuxAnswer: TmuxAnswer = TmuxAnswer("")

        package init() {}
    }

    private struct Verdict: Equatable {
        let graphics: Graphics
        let reason: String

        init(_ graphics: Graphics, because reason: String) {
            self.graphics = graphics
            self.reason = reason
        }
    }

    package let usesPlaceholders: Bool
    let isInTmux: Bool
    private let verdict: Verdict

    package init(_ clues: Clues, display: Display) {
        let canWritePlaceholders = display.isUnicode && display.colors != .none
        isInTmux = clues.isInTmux
        // Placeholders are the only way for kitty's pictures to get through tmux.
        usesPlaceholders = canWritePlaceholders && (isInTmux || clues.terminalName.hasPlaceholders)

        if let forced = clues.forced {
            verdict = Verdict(forced, because: "--graphics says so")
        } else if clues.asksForNoColor {
            verdict = Verdict(.cells, because: "NO_COLOR is set")
        } else if isInTmux {
            verdict = Self.verdictInTmux(clues, canWritePlaceholders: canWritePlaceholders)
        } else if clues.isInZellij {
            verdict = Verdict(.cells, because: "zellij claims sixel whatever its terminal can do")
        } else {
            verdict = Self.verdictOutsideTmux(clues)
        }
    }

    package var graphics: Graphics { verdict.graphics }
    package var reason: String { verdict.reason }

    package var summary: String {
        if graphics == .kitty, usesPlaceholders { return "kitty with placeholders, because \(reason)" }
        if graphics == .sixel, isInTmux { return "sixel for large pictures, because \(reason)" }
        return "\(graphics.rawValue), because \(reason)"
    }

    func makeLayer() -> any PictureLayer {
        if graphics == .kitty { return KittyPictures(usesPlaceholders: usesPlaceholders, isInTmux: isInTmux) }
        return PaintedPictures(isInTmux: isInTmux)
    }

    private static func verdictInTmux(_ clues: Clues, canWritePlaceholders: Bool) -> Verdict {
        let tmux = clues.tmuxAnswer
        let outer = TerminalName(tmux.outerTerminalName)
        if outer.hasPlaceholders, canWritePlaceholders {
            guard tmux.allowsPassthrough else { return Verdict(.cells, because: "tmux's allow-passthrough is off") }
            return Verdict(.kitty, because: "tmux runs in \(outer.text)")
        }
        // tmux claims sixel whatever the terminal outside it can do.
        if clues.claimsSixel, tmux.outerTerminalHasSixel {
            return Verdict(.sixel, because: "tmux and its terminal have it")
        }
        return Verdict(.cells, because: "tmux cannot pass pixels to this terminal")
    }

    private static func verdictOutsideTmux(_ clues: Clues) -> Verdict {
        let name = clues.terminalName
        if name.hasKittyGraphics { return Verdict(.kitty, because: "the terminal is \(name.text)") }
        if name.hasITerm2Graphics || (name.isXtermJS && clues.claimsSixel) {
            return Verdict(.iterm2, because: "the terminal is \(name.text)")
        }
        if clues.claimsSixel { return Verdict(.sixel, because: "the terminal says it has it") }
        return Verdict(.cells, because: "the terminal offers no pixels")
    }
}

// Variables leak from one terminal into another, so its own answer counts for more.
extension GraphicsChoice.Clues {
    var isInTmux: Bool {
        guard let name else { return environment["TMUX"] != nil }
        return name.hasPrefix("tmux")
    }

    fileprivate var isInZellij: Bool {
        guard let name else { return environment["ZELLIJ"] != nil }
        return TerminalName(name).isZellij
    }

    /// Of the terminals that variables name, only VS Code may keep its name to itself. Silence from any other means
    /// that something lies in between, such as mosh.
    fileprivate var terminalName: TerminalName {
        if let name { return TerminalName(name) }
        let guess = TerminalName(guessedFrom: environment)
        return hasAnswered && !guess.isXtermJS ? TerminalName("") : guess
    }

    fileprivate var asksForNoColor: Bool {
        !environment["NO_COLOR", default: ""].isEmpty
    }
}
