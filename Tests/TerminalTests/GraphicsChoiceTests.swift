import Graphics
import Terminal
import Testing

struct GraphicsChoiceTests {
    private func summary(
        name: String? = nil, claimsSixel: Bool = false, environment: [String: String] = [:], tmuxAnswer: String = "",
        forced: Graphics? = nil, isUnicode: Bool = true, hasAnswered: Bool = false
    ) -> String {
        var clues = GraphicsChoice.Clues()
        clues.name = name
        clues.claimsSixel = claimsSixel
        clues.environment = environment
        clues.tmuxAnswer = TmuxAnswer(tmuxAnswer)
        clues.forced = forced
        clues.hasAnswered = hasAnswered
        return GraphicsChoice(clues, display: Display(colors: .direct, isUnicode: isUnicode)).summary
    }

    @Test(arguments: [
        ("kitty(0.28.0)", "kitty with placeholders"), ("kitty(0.27.9)", "kitty"),
        ("ghostty 1.1", "kitty with placeholders"), ("Konsole 23.08", "kitty"),
        ("iTerm2 3.5", "iterm2"), ("WezTerm 2024", "iterm2"),
    ])
    func aKnownTerminalGetsItsOwnProtocol(name: String, way: String) {
        #expect(summary(name: name, claimsSixel: true) == "\(way), because the terminal is \(name)")
    }

    @Test func anyOtherTerminalIsTakenAtItsWord() {
        #expect(summary(name: "foot", claimsSixel: true) == "sixel, because the terminal says it has it")
        #expect(summary(name: "foot") == "cells, because the terminal offers no pixels")
    }

    @Test func vsCodeHasPicturesOnlyIfItClaimsSixel() {
        #expect(summary(name: "xterm.js(5)", claimsSixel: true) == "iterm2, because the terminal is xterm.js(5)")
        #expect(summary(name: "xterm.js(5)") == "cells, because the terminal offers no pixels")
    }

    @Test func theTerminalsAnswerCountsForMoreThanVariables() {
        let environment = ["TERM": "xterm-kitty"]
        #expect(summary(environment: environment) == "kitty, because the terminal is kitty")
        #expect(summary(name: "XTerm(379)", environment: environment) == "cells, because the terminal offers no pixels")
        #expect(summary(name: "WezTerm", environment: ["TMUX": "x"]) == "iterm2, because the terminal is WezTerm")
    }

    @Test func variablesAreNotBelievedUnderScreen() {
        let environment = ["TERM": "screen-256color", "LC_TERMINAL": "iTerm2"]
        #expect(summary(environment: environment) == "cells, because the terminal offers no pixels")
    }

    @Test(arguments: [["LC_TERMINAL": "iTerm2"], ["TERM_PROGRAM": "iTerm.app"], ["TERM": "xterm-kitty"]])
    func variablesAreNotBelievedOfATerminalThatAnswersWithoutAName(environment: [String: String]) {
        #expect(summary(environment: environment, hasAnswered: true) == "cells, because the terminal offers no pixels")
    }

    @Test func zellijsClaimOfSixelIsNotBelieved() {
        let expected = "cells, because zellij claims sixel whatever its terminal can do"
        #expect(summary(name: "Zellij(4301)", claimsSixel: true) == expected)
        #expect(summary(claimsSixel: true, environment: ["ZELLIJ": "0"]) == expected)
    }

    @Test func theOptionBeatsNoColorWhichBeatsTheTerminal() {
        let environment = ["NO_COLOR": "1"]
        #expect(summary(name: "WezTerm", environment: environment) == "cells, because NO_COLOR is set")
        #expect(summary(environment: environment, forced: .sixel) == "sixel, because --graphics says so")
        #expect(summary(name: "WezTerm", environment: ["NO_COLOR": ""]) == "iterm2, because the terminal is WezTerm")
    }

    @Test func placeholdersNeedUnicode() {
        #expect(summary(name: "ghostty", isUnicode: false) == "kitty, because the terminal is ghostty")
    }

    @Test(arguments: [
        ("on|RGB|kitty(0.35.2)\n", "kitty with placeholders, because tmux runs in kitty(0.35.2)"),
        ("off|RGB|ghostty 1.1\n", "cells, because tmux's allow-passthrough is off"),
        ("off|RGB,sixel|foot\n", "sixel for large pictures, because tmux and its terminal have it"),
        ("on|RGB|Alacritty\n", "cells, because tmux cannot pass pixels to this terminal"),
        ("", "cells, because tmux cannot pass pixels to this terminal"),
    ])
    func inTmuxTheTerminalOutsideDecides(answer: String, expected: String) {
        #expect(summary(name: "tmux 3.4", claimsSixel: true, tmuxAnswer: answer) == expected)
    }
}
