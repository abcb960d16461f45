import Harness
import Testing

@testable import Fixtures

/// What is in view is worked on, and what leaves is cancelled.
struct CancellingTests {
    @Test func inTmuxRowsThatLeaveAreHungUpOnAndRowsNeverSeenAreNeverRequested() throws {
        let site = try TestSite()
        let list = try site.list(500) { $0 <= 12 ? "stall" : "ok" }
        let tmux = try Tmux(in: site.workspace)
        try tmux.type("\(Workspace.binary) \(list)")
        try waitUntil("six downloads run") { site.open.count >= 6 }
        #expect(site.requested.prefix(6).sorted() == [1, 2, 3, 4, 5, 6])

        try tmux.run("send-keys", "G")
        try tmux.wait(for: "● row 500.")
        try tmux.wait(for: "12 cancelled")
        try waitUntil("nothing is open") { site.open.isEmpty }
        let requestedUnseen = site.requested.filter { (13...488).contains($0) }
        #expect(Set(site.hungUp).isSuperset(of: 1...6))
        #expect(requestedUnseen == [])
    }

    @Test func aQueuedDownloadNeverConnectsAndARowThatStaysIsNotDisturbed() throws {
        let site = try TestSite.trickling()
        let session = try site.browse(site.list(100), "--max-downloads", "2")
        try waitUntil("two downloads run") { site.open == [1, 2] }
        try session.press(String(repeating: "j", count: 12))
        try waitUntil("row 1 is hung up on") { site.hungUp == [1] }
        try session.press("G")
        try waitUntil("row 2 is hung up on") { site.hungUp.contains(2) }
        // The queue is in order, so row 12's turn has come and gone by then.
        try waitUntil("the last page is being fetched") { site.open.contains { $0 >= 89 } }
        #expect(site.requested.count { $0 == 2 } == 1)
        #expect(!site.requested.contains(12))
    }

    @Test func aRowThatComesBackShowsItsOwnPictureAndFinishedOnesAreNotFetchedAgain() throws {
        let site = try TestSite()
        let session = try site.browse(site.list(100) { $0 == 2 ? "gate" : "ok" })
        try session.waitForPictures(3...12)
        try session.press(TerminalSession.pageDown)
        try session.waitForPictures(13...24)
        site.gateIsShut.withLock { $0 = false }
        try session.press("g")
        try session.waitForPictures(1...12)
        #expect(site.requested.sorted() == [1, 2, 2] + Array(3...24))
    }

    @Test func theGridMovesInTwoDirectionsAndCancelsWhatLeaves() throws {
        let site = try TestSite()
        let session = try site.browse(site.list(200) { $0 == 3 ? "stall" : "ok" }, "--grid")
        try session.wait("tile 2 is there") { $0.shows("1–30 of") && $0.shows(picture: 2, x: 25, y: 3) }
        try session.press("lj +")
        try session.wait(for: "1–20 of")
        try waitUntil("only tile 3 is still loading") { site.open == [3] }
        #expect(!site.hungUp.contains(3))
        try session.press("G")
        try waitUntil("tile 3 is hung up on") { site.hungUp.contains(3) }
        #expect(try session.quit().output == site.url(8) + "\n")
    }
}
