import Demo
import Harness
import Testing

@testable import Fixtures

/// `--ahead` and `A`, as a server and a terminal see them.
struct LoadingAheadTests {
    @Test func theNextPageIsLoadedWithoutCountingAsSeen() throws {
        let site = try TestSite()
        let session = try site.browse("--ahead", site.list(24) { $0 == 20 ? "empty" : "ok" })
        try waitUntil("the next page has been asked for") { site.requested.contains(24) }
        try session.press("\t\t")
        try session.wait(for: "of 12 loaded rows", "1 ahead (A)")
        try session.press("\t\t" + TerminalSession.pageDown)
        try session.waitForPictures(21...24)
        try session.wait(for: "✗ row 20.")
    }

    @Test func theInspectorAndTheTraceTellWorkAheadAndTurningRoundHangsUpOnIt() throws {
        let site = try TestSite()
        let list = try site.list(100) { $0 == 26 ? "stall" : "ok" }
        let session = try site.browse(list, "--trace", site.workspace.path("trace.json"))
        try session.waitForPictures(1...12)
        try session.press("i" + TerminalSession.pageDown + "A")
        try session.wait(for: "done, ahead", "%, ahead")
        try waitUntil("only row 26 is still loading") { site.open == [26] }
        try session.press("k")
        try waitUntil("it is hung up on") { site.hungUp.contains(26) }
        try session.quit()
        #expect(site.workspace.read("trace.json").contains(#""args":{"ahead":true,"row":26}"#))
        #expect(site.workspace.read("trace.json").contains(#""args":{"row":1}"#))
    }

    @Test func someoneWhoWaitsForPageAfterPageHearsOfTheKey() throws {
        let site = try TestSite(link: Link(bitsPerSecond: 1e9, latency: 0.4))
        let session = try site.browse(site.list(100), "--max-downloads", "12")
        try session.waitForPictures(1...12)
        for page in 1...3 {
            try session.press(TerminalSession.pageDown)
            try session.waitForPictures(page * 12 + 1...page * 12 + 12)
        }
        try session.wait(for: "press A to load the next page ahead")
        #expect(site.requested.max() == 48)
    }
}
