import Foundation
import Harness
import Platform
import Support
import Testing

@testable import Fixtures

struct TerminalTests {
    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    func stalledSession() throws -> TerminalSession {
        let session = try site.browse(site.list(50) { _ in "stall" })
        try session.wait(for: "row 12.")
        try waitUntil("downloads stall") { site.open.count >= 6 }
        #expect(!session.isRestored)
        return session
    }

    @Test(arguments: [("q", Int32(0)), (Keys.controlC, Int32(130))])
    func keysGiveTheTerminalBackEvenWithStalledTransfers(key: String, status: Int32) throws {
        let session = try stalledSession()
        try session.press(key)
        #expect(try session.finish().status == status)
        #expect(session.isRestored)
    }

    @Test(arguments: [SIGTERM, SIGHUP, SIGSEGV, SIGILL, SIGABRT])
    func signalsAndCrashesGiveTheTerminalBack(signal: Int32) throws {
        let session = try stalledSession()
        session.child.send(signal)
        #expect(try session.finish().status == 128 + signal)
        #expect(session.isRestored)
    }

    /// The `blocking` policy reads no key while its row stalls.
    @Test(arguments: [SIGINT, SIGTERM, SIGQUIT, SIGSEGV])
    func keysThatASignalOvertakesNeverReachTheShell(signal: Int32) throws {
        let session = try site.browse(site.list(1) { _ in "stall" }, "--policy", "blocking")
        try waitUntil("the download stalls") { !site.open.isEmpty }
        try session.press("ls")
        session.child.send(signal)
        try session.finish()
        let leftForShell = try session.lineLeftForShell()
        #expect(leftForShell == "")
    }

    @Test func keysThatSuspendingOvertakesNeverReachTheShell() throws {
        let tmux = try Tmux(in: site.workspace)
        try tmux.type("\(Workspace.binary) \(try site.list(1) { _ in "stall" }) --policy blocking")
        try waitUntil("the download stalls") { !site.open.isEmpty }
        try tmux.type("touch ~/early")
        try tmux.run("send-keys", "C-z")
        try tmux.wait(for: "Stopped")
        try tmux.type("touch ~/late")
        try waitUntil("the shell has run it") { Files.exists(site.workspace.path("late")) }
        #expect(!Files.exists(site.workspace.path("early")))
    }

    @Test func aTerminalThatVanishesEndsTheProgram() throws {
        let session = try stalledSession()
        session.hangUp()
        #expect(try session.finish().status == 128 + SIGHUP)
    }

    @Test func suspendingGivesTheShellItsTerminalAndResumingRedraws() throws {
        let tmux = try Tmux(in: site.workspace)
        try tmux.type("\(Workspace.binary) \(try site.list(50))")
        try tmux.wait(for: "● row 12.")
        try tmux.run("send-keys", "C-z")
        try tmux.wait(for: "Stopped")
        #expect(try tmux.run("display", "-p", "#{alternate_on}") == "0\n")
        #expect(try tmux.run("display", "-p", "#{cursor_flag}") == "1\n")
        #expect(try tmux.run("display", "-p", "#{mouse_any_flag}") == "0\n")

        try tmux.type("fg")
        try tmux.wait(for: "● row 12.")
        try tmux.run("send-keys", "G")
        try tmux.wait(for: "● row 50.")
    }

    @Test func atRestNoThreadWakes() throws {
        let session = try site.browse(site.list(50))
        try session.waitForPictures(1...12)
        try session.waitUntilAsleep()
    }

    @Test func withoutATerminalItSaysSo() throws {
        let run = try site.workspace.inview([site.list(1)])
        #expect(run.status == 1)
        #expect(run.errors.contains("no terminal"))
    }

    @Test func inATerminalOfAnUnknownTypeItSaysSo() throws {
        let session = try site.browse(site.list(1), environment: ["TERM": "nonesuch"])
        #expect(try session.finish().status == 1)
        #expect(session.text.contains("unknown terminal type"))
    }
}
