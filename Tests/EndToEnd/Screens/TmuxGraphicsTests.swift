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
        clues.tmuxAnswer = TmuxAnswer(answer)
        clues.claimsSixel = claimsSixel
        let choice = GraphicsChoice(clues, display: Display(colors: .direct, isUnicode: true))
        #expect(choice.graphics == expected)
    }

    let site: TestSite
    let tmux: [String]

    init() throws {
        site = try TestSite()
        tmux = ["tmux", "-u", "-S", site.workspace.path("tmux")]
    }

    func start(focusEvents: String = "off") throws -> TerminalSession {
        let settings = ["set -g allow-passthrough on", "set -g focus-events \(focusEvents)"]
        let configuration = try site.workspace.write("tmux.conf", lines: settings)
        let inview = [Workspace.binary, try site.list(40)]
        let session = try TerminalSession(
            tmux + ["-f", configuration, "new-session"] + inview, in: site.workspace, personality: .newKitty)
        try waitForPixels(of: 1...5, in: session)
        return session
    }

    func waitForPixels(of rows: ClosedRange<Int>, in session: TerminalSession) throws {
        try session.wait("the pixels arrive") { screen in
            screen.pixel(x: Emulator.thumbnailColumn, y: 1) != nil && screen.showsOwnPictures(rows)
        }
    }

    @Test(arguments: ["on", "off"]) func aTerminalThatAttachesGetsThePictures(focusEvents: String) throws {
        defer { _ = try? site.workspace.run(tmux + ["kill-server"]) }
        let first = try start(focusEvents: focusEvents)
        try site.workspace.runToSuccess(tmux + ["detach-client"])
        try first.finish()
        let second = try TerminalSession(tmux + ["attach"], in: site.workspace, personality: .newKitty)
        try second.wait(for: "row 5.")
        if focusEvents == "off" { try second.press("x") }
        try waitForPixels(of: 1...5, in: second)
    }

    @Test func picturesThatLoadedInAHiddenWindowComeWhenItIsShown() throws {
        defer { _ = try? site.workspace.run(tmux + ["kill-server"]) }
        let session = try start(focusEvents: "on")
        try site.workspace.runToSuccess(tmux + ["new-window", "cat", ";", "send-keys", "-t", ":0", "G"])
        try waitUntil("the last rows load") {
            try site.workspace.run(tmux + ["capture-pane", "-p", "-t", ":0"]).output.contains("● row 40.")
        }
        try site.workspace.runToSuccess(tmux + ["select-window", "-t", ":0"])
        try waitForPixels(of: 30...40, in: session)
    }
}
