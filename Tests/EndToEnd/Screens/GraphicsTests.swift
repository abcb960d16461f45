import Demo
import Foundation
import Graphics
import Harness
import Imaging
import Support
import Terminal
import Testing

@testable import Fixtures

struct GraphicsTests {
    static let terminals = [
        Personality(name: "kitty(0.26.5)"), Personality(name: "kitty(0.35.2)"), Personality(hasSixel: true),
        Personality(name: "WezTerm 2024", hasSixel: true),
    ]
    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    func covered(_ screen: Emulator, columns: Range<Int> = 0..<120) -> [(x: Int, y: Int)] {
        (0..<screen.rows).flatMap { y in columns.map { (x: $0, y: y) } }.filter {
            screen.pixel(x: $0.x, y: $0.y) != nil
        }
    }

    @Test(arguments: terminals) func pixelsFollowTheirRowsAndNothingIsLeftBehind(terminal: Personality) throws {
        let session = try site.browse(site.list(30) { $0 > 24 ? "status" : "ok" }, as: terminal)
        func waitForPixels(_ rows: ClosedRange<Int>) throws {
            try session.wait("rows \(rows) have pixels") {
                $0.showsOwnPictures(rows) && covered($0, columns: 3..<4).count == rows.count * 3
            }
        }
        try waitForPixels(1...12)
        try session.press(String(repeating: "j", count: 12))
        try waitForPixels(2...13)
        try session.waitForPreview(of: 13)
        try session.press("?")
        try session.wait("help covers the preview") {
            $0.shows(", because the terminal") && covered($0, columns: 22..<98).isEmpty
        }
        try session.press("?")
        try session.waitForPreview(of: 13)
        try session.press("G")
        try waitForPixels(19...24)
        try session.wait("a failed row has no preview") { covered($0, columns: 12..<120).isEmpty }
        session.resize(columns: 100, rows: 32)
        try waitForPixels(22...24)
        #expect(try session.quit().status == 0 && session.isRestored)
        #expect(session.look { covered($0).isEmpty && $0.pictureCounts.held == 0 })
    }

    @Test(arguments: terminals) func whatTheTerminalShowsIsNotSentAgain(terminal: Personality) throws {
        let session = try site.browse(site.list(12), columns: 100, as: terminal)
        try session.wait("all are shown") { covered($0, columns: 3..<4).count == 36 }
        let before = session.look { covered($0).count }
        try session.press("jj ")
        try session.wait(for: "1 marked")
        #expect(session.look { $0.pictureCounts.received == 12 && covered($0).count == before })
    }

    @Test func kittyMovesPicturesWithoutSendingThem() throws {
        let session = try site.browse(site.list(13), columns: 100, as: Self.terminals[0])
        try session.waitForPictures(1...12)
        try session.press("G")
        try session.waitForPictures(2...13)
        try session.press("g")
        try session.waitForPictures(1...12)
        #expect(session.look { $0.pictureCounts.received } == 13)
    }

    @Test func kittyIsRelievedOfOldPicturesAndLaterOnesStillComeBack() throws {
        let session = try site.browse(site.list(500), "--settle", "0", columns: 100, as: Self.terminals[0])
        for first in stride(from: 1, to: 400, by: 12) {
            try session.waitForPictures(first...first + 11)
            try session.press(TerminalSession.pageDown)
        }
        #expect(session.look { $0.pictureCounts.held } < 350)
        try session.press(":200\r")
        try session.waitForPictures(200...211)
    }

    @Test func quittingWithAPictureHalfSentLeavesTheShellsTextAlone() throws {
        let photos = try TestSite {
            Reply(
                body: (try? Landscape(TestSite.number(of: $0)).bitmap(size: PixelSize(200, 150), grain: 40).png()) ?? []
            )
        }
        let script = "yes 0123456789abcdef | head -30; \"$0\" \"$1\" --marks \"$HOME/marks\""
        let session = try TerminalSession(
            ["bash", "-c", script, Workspace.binary, photos.list(40)], in: photos.workspace, printsToScreen: true,
            personality: Self.terminals[2])
        try session.wait("the preview is there") { $0.filteredRows.count == 12 && $0.pixel(x: 90, y: 12) != nil }
        session.setReading(false)
        session.resize(columns: 120, rows: 41)
        try session.press("G")
        try waitUntil("it has moved on") { photos.requested.contains(40) }
        try session.press("kq")
        try waitUntil("it has read the keys") { photos.workspace.read("marks").contains("@\t39\t") }
        session.setReading(true)
        try session.finish()
        #expect(session.look { $0.count(of: "0123456789abcdef") } == 30)
    }

    @Test(arguments: ["kitty", "sixel", "iterm2"]) func aPictureKeepsItsShapeAndItsCornersAtTheRealCellSize(
        graphics: String
    ) throws {
        let file = try site.workspace.write("wide.png", FourCorners.original.png())
        let session = try site.browse(file, "--graphics", graphics, as: Personality(cell: PixelSize(10, 10)))
        try session.wait("the preview is twice as wide as high") { screen in
            let cells = covered(screen, columns: 60..<120)
            guard let first = cells.first, let last = cells.last, last.y - first.y > 22,
                abs(last.x - first.x - 2 * (last.y - first.y)) <= 3
            else { return false }
            let corners = [
                (first.x + 2, first.y + 2), (last.x - 2, first.y + 2), (first.x + 2, last.y - 2),
                (last.x - 2, last.y - 2),
            ]
            return zip(corners, FourCorners.corners).allSatisfy {
                screen.pixel(x: $0.0, y: $0.1)?.isNear($1, within: 14) == true
            }
        }
    }

    @Test func afterAStopThePicturesComeBack() throws {
        let session = try site.browse(site.list(3), columns: 100, as: Self.terminals[0])
        try session.wait("three are sent") { $0.pictureCounts.held == 3 }
        session.child.send(SIGTSTP)
        session.child.send(SIGCONT)
        try session.wait("they are sent again") {
            $0.pictureCounts.received >= 6 && $0.pictureCounts.held == 3 && $0.showsOwnPictures(1...3)
        }
    }

    @Test(arguments: [
        ("on|RGB|kitty(0.35.2)", true, Graphics.kitty), ("off|RGB|ghostty 1.1", true, .cells),
        ("on|RGB|kitty(0.26.5)", false, .cells),
        ("off|RGB|Alacritty", true, .cells), ("off|RGB,sixel|foot", true, .sixel),
    ])
    func insideTmuxTheOuterTerminalDecides(answer: String, claimsSixel: Bool, expected: Graphics) {
        var clues = GraphicsChoice.Clues()
        (clues.name, clues.tmuxAnswer, clues.claimsSixel) = ("tmux 3.4", answer, claimsSixel)
        #expect(GraphicsChoice(clues, display: Display(colors: .direct, isUnicode: true)).graphics == expected)
    }

    @Test func placeholdersPassThroughARealTmux() throws {
        let configuration = try site.workspace.write("tmux.conf", lines: ["set -g allow-passthrough on"])
        let command = [
            "tmux", "-u", "-S", site.workspace.path("tmux"), "-f", configuration, "new-session", Workspace.binary,
            try site.list(5), "--graphics", "kitty",
        ]
        let session = try TerminalSession(command, in: site.workspace, personality: Self.terminals[1])
        defer { _ = try? site.workspace.run(command.prefix(4) + ["kill-server"]) }
        try session.wait("the pixels arrive") { $0.pixel(x: 3, y: 1) != nil && $0.showsOwnPictures(1...5) }
    }
}
