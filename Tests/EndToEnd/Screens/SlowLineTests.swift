import Demo
import Foundation
import Harness
import Imaging
import Platform
import Testing

@testable import Fixtures

/// Terminals that are far away, or whose answers are late or never come.
struct SlowLineTests {
    static let overSSH = ["SSH_CONNECTION": "127.0.0.1 50000 127.0.0.1 22"]
    /// Behind a multiplexer the line is taken to be slow, however quickly the answers come.
    static let slowLine = overSSH.merging(["STY": "1.pts-0.host"]) { first, _ in first }

    /// Grain makes every preview too large for one frame.
    static let photos = (0..<3).map { number in
        (try? Landscape(number).bitmap(size: PixelSize(480, 360), grain: 20).jpeg()) ?? []
    }

    let site: TestSite

    init() throws {
        site = try TestSite { visit in Reply(body: Self.photos[TestSite.number(of: visit) % Self.photos.count]) }
    }

    /// What is seen of the pictures, cell by cell.
    func pictures(on screen: Emulator) -> [String] {
        var seen: [String] = []
        for y in 1..<37 {
            for x in Array(1..<10) + Array(61..<119) where x < 10 || y < 26 {
                seen.append("\(screen.pixel(x: x, y: y) ?? .zero) \(screen.colour(x: x, y: y) ?? 0)")
            }
        }
        return seen
    }

    /// A screen whose last frame has been shown and not answered.
    func sessionWithAnswersOnTheirWay() throws -> TerminalSession {
        let session = try site.browse(site.list(3), environment: Self.overSSH)
        try session.wait(for: "● row 3.")
        session.setAnswering(false)
        try session.press("j")
        try session.wait("it has asked") { $0.hasUnsentAnswers }
        return session
    }

    func waitForShellsScreen(in session: TerminalSession) throws {
        let alternateScreen = 1049
        try session.wait("the screen is given back") { !$0.modes.contains(alternateScreen) }
    }

    @Test(arguments: [Personality.plain] + GraphicsTests.terminals)
    func onceTheKeysRestASlowLineShowsWhatALocalTerminalDoes(terminal: Personality) throws {
        let list = try site.list(30)
        let far = try site.browse(list, environment: Self.slowLine, as: terminal)
        let local = try site.browse(list, environment: ["STY": "1.pts-0.host"], as: terminal)
        for session in [far, local] {
            try session.wait(for: "● row 12.")
            for row in 2...14 {
                try session.press("j")
                try session.wait(for: site.url(row))
            }
        }
        try waitUntil("both show the same sharp pictures") {
            let isSharp = local.look { $0.filteredRows.count == 12 && $0.count(of: "480×360") == 13 }
            return isSharp && far.look(pictures) == local.look(pictures)
        }
        #expect(try far.quit().status == 0)
        #expect(far.isRestored)
        #expect(far.look { $0.coveredCells() }.isEmpty)
        #expect(far.look { $0.pictureCounts.held } == 0)
    }

    @Test(arguments: [overSSH, [:]])
    func aTerminalThatNeverAnswersGetsItsKeysAndItsPictures(environment: [String: String]) throws {
        let mute = Personality(isMute: true)
        let session = try site.browse(site.list(30), "--graphics", "kitty", environment: environment, as: mute)
        try session.wait(for: "● row 12.")
        try session.press("G")
        try session.wait("the last preview is sharp") { $0.shows(site.url(30)) && $0.pixel(x: 90, y: 12) != nil }
        #expect(try session.quit().status == 0)
    }

    @Test(arguments: [overSSH, [:]])
    func aTerminalThatStopsAnsweringIsNotLeftFrozen(environment: [String: String]) throws {
        let session = try site.browse(site.list(30), environment: environment, as: .oldKitty)
        try session.wait(for: "● row 12.")
        session.setAnswering(false)
        for row in 2...6 {
            try session.press("j")
            try session.wait("preview \(row) is sharp") { $0.shows(site.url(row)) && $0.pixel(x: 90, y: 12) != nil }
        }
        #expect(try session.quit().status == 0)
    }

    @Test(arguments: ["q", Keys.controlC])
    func afterAKeyThatEndsItNoAnswerIsLeftForTheShell(key: String) throws {
        let session = try sessionWithAnswersOnTheirWay()
        try session.press(key)
        try waitForShellsScreen(in: session)
        session.setAnswering(true)
        try session.finish()
        #expect(try session.lineLeftForShell() == "")
    }

    @Test(arguments: [SIGTERM, SIGQUIT, SIGSEGV])
    func afterASignalOrACrashNoAnswerIsLeftForTheShell(signal: Int32) throws {
        let session = try sessionWithAnswersOnTheirWay()
        session.child.send(signal)
        try waitForShellsScreen(in: session)
        session.setAnswering(true)
        try session.finish()
        #expect(try session.lineLeftForShell() == "")
    }

    /// Where the kernel lets a program put keys back.
    @Test(.enabled(if: (try? Files.read("/proc/sys/dev/tty/legacy_tiocsti"))?.has("0") != true))
    func keysTypedWhileAnswersAreAwaitedStillReachTheShell() throws {
        let session = try sessionWithAnswersOnTheirWay()
        try session.press("q")
        try waitForShellsScreen(in: session)
        try session.press("ls é")
        session.setAnswering(true)
        try session.finish()
        #expect(try session.lineLeftForShell() == "ls é")
    }
}
