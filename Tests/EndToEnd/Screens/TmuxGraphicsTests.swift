import Graphics
import Harness
import Terminal
import Testing

@testable import Fixtures

struct TmuxGraphicsTests {
    /// tmux's answer has its setting for passthrough, and the outer terminal's features and name.
    @Test(arguments: [
        ("on|RGB|kitty(0.35.2)", true, Graphics.kitty),
        ("off|RGB|ghostty 1.1", true, .cells),
        ("on|RGB|kitty(0.26.5)", false, .cells),
        ("off|RGB|Alacritty", true, .cells),
        ("off|RGB,sixel|foot", true, .sixel),
    ])
    func insideTmuxTheOuterTerminalDecides(answer: String, claimsSixel: Bool, expected: Graphics) {
        var clues = GraphicsChoice.Clues()
        clues.name = "tmux 3.4"
        clues.tmuxAnswer = answer
        clues.claimsSixel = claimsSixel
        let choice = GraphicsChoice(clues, display: Display(colors: .direct, isUnicode: true))
        #expect(choice.graphics == expected)
    }

    @Test func placeholdersPassThroughARealTmux() throws {
        let site = try TestSite()
        let configuration = try site.workspace.write("tmux.conf", lines: ["set -g allow-passthrough on"])
        let tmux = ["tmux", "-u", "-S", site.workspace.path("tmux")]
        let inview = [Workspace.binary, try site.list(5), "--graphics", "kitty"]
        let session = try TerminalSession(
            tmux + ["-f", configuration, "new-session"] + inview, in: site.workspace, personality: .newKitty)
        defer { _ = try? site.workspace.run(tmux + ["kill-server"]) }
        try session.wait("the pixels arrive") { screen in
            screen.pixel(x: Emulator.thumbnailColumn, y: 1) != nil && screen.showsOwnPictures(1...5)
        }
    }
}
