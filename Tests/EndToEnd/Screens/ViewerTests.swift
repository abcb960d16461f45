import Demo
import Foundation
import Harness
import Platform
import Support
import Testing

@testable import Fixtures

struct ViewerTests {
    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    @Test func inTmuxRowsThatLeaveAreHungUpOnAndRowsNeverSeenAreNeverRequested() throws {
        let tmux = try Tmux(in: site.workspace)
        try tmux.type("\(Workspace.binary) \(try site.list(500) { $0 <= 12 ? "stall" : "ok" })")
        try waitUntil("six downloads run") { site.open.count >= 6 }
        #expect(Set(site.requested.prefix(6)) == Set(1...6))
        try tmux.run("send-keys", "G")
        try tmux.wait(for: "● row 500.")
        try tmux.wait(for: "12 cancelled")
        try waitUntil("nothing is open") { site.open.isEmpty }
        #expect(Set(site.hungUp).isSuperset(of: 1...6))
        #expect(site.requested.allSatisfy { $0 <= 12 || $0 > 488 })
    }

    @Test func aQueuedDownloadNeverConnectsAndARowThatStaysIsNotDisturbed() throws {
        let slow = try TestSite.trickling()
        let session = try slow.browse(slow.list(100), "--max-downloads", "2")
        try waitUntil("two downloads run") { slow.open == [1, 2] }
        try session.press(String(repeating: "j", count: 12))
        try waitUntil("row 1 is hung up on") { slow.hungUp == [1] }
        try session.press("G")
        try waitUntil("row 2 is hung up on") { slow.hungUp.contains(2) }
        #expect(slow.requested.count { $0 == 2 } == 1)
        #expect(!slow.requested.contains(12))
    }

    @Test func aRowThatComesBackShowsItsOwnPictureAndFinishedOnesAreNotFetchedAgain() throws {
        let session = try site.browse(site.list(100) { $0 == 2 ? "gate" : "ok" })
        try session.waitForPictures(3...12)
        try session.press(TerminalSession.pageDown)
        try session.waitForPictures(13...24)
        site.gateIsShut.withLock { $0 = false }
        try session.press("g")
        try session.waitForPictures(1...12)
        #expect(site.requested.sorted() == [1, 2] + Array(2...24))
    }

    @Test func anotherFilterNeedsNoDownload() throws {
        let session = try site.browse(site.list(3))
        try session.waitForPictures(1...3)
        try session.press("ff")
        try session.wait("row 1 is grey") { $0.shows("grayscale") && $0.colour(x: 3, y: 1) == 0x2C2C2C }
        #expect(site.requested.count == 3)
    }

    @Test func eachFailureShowsItsReasonOnceUntilItIsRetried() throws {
        let entries = [
            site.url(404, "status"), site.url(1, "empty"), site.url(1, "page"), site.url(1, "silent"),
            site.url(1, "loop"), "NO URL", "row 7.\t" + site.url(7),
        ]
        let session = try site.browse(site.workspace.write("list", lines: entries), "--timeout", "0.3")
        try session.wait(
            for: "Failed to load: HTTP 404", "empty", "not a picture", "timed out", "redirect loop", "not a URL")
        try session.waitForPictures(7...7)
        #expect(site.requested.count { $0 == 404 } == 1)
        try session.press("r")
        try waitUntil("it is asked for again") { site.requested.count { $0 == 404 } == 2 }
    }

    @Test func namesLineUpAndTheirControlCharactersAreHarmless() throws {
        let names = ["日本語|", "e\u{301}bcdef|", "\u{1B}]0;x\u{7}|"]
        let session = try site.browse(site.workspace.write("list", lines: names.map { "\($0)\t\(site.url(1))" }))
        try session.wait(for: "● 日本語|", "● ␛]0;x␇|", "bcdef|")
        #expect(
            session.look { screen in [1, 4, 7].map { y in (0..<40).first { screen.character(x: $0, y: y) == "|" } } }
                == [19, 19, 19])
        #expect(!session.look { $0.strings.contains("]0;x") })
    }

    @Test func resizingDownToOneCellAndBackLosesNothing() throws {
        let session = try site.browse(site.list(50))
        try session.waitForPictures(1...12)
        for (columns, rows) in [(30, 8), (5, 3), (2, 1), (3, 50), (120, 40)] {
            let before = session.lastOutput
            session.resize(columns: columns, rows: rows)
            try waitUntil("it redraws") { session.lastOutput > before }
        }
        try session.waitForPictures(1...12)
    }

    /// The colour of a cell in the thumbnail of picture 5, which is 0xE82020.
    func thumbnailColour(environment: [String: String], glyph: String = "●") throws -> Int? {
        let session = try site.browse(site.list(5), environment: environment)
        try session.wait(for: "\(glyph) row 5.")
        return session.look { $0.colour(x: 3, y: 13) }
    }

    @Test(arguments: ["xterm-256color", "xterm-16color"])
    func aTerminalWithAPaletteGetsAColourFromIt(terminal: String) throws {
        let colour = try #require(try thumbnailColour(environment: ["COLORTERM": "", "TERM": terminal]))
        #expect(colour != 0xE82020)
    }

    @Test func aUserWhoWantsNoColourGetsNone() throws {
        #expect(try thumbnailColour(environment: ["NO_COLOR": "1"]) == nil)
    }

    @Test func aTerminalWithoutUnicodeGetsPlainGlyphsAndTrueColour() throws {
        #expect(try thumbnailColour(environment: ["LANG": "C"], glyph: "*") == 0xE82020)
    }

    @Test func aListFromAServerOffersARetryAndMayNotNameLocalFiles() throws {
        let isUp = Locked(false)
        let secret = try site.workspace.write("secret.png", TestSite.picture(1))
        let plist =
            "<plist><dict><key>row 2.</key><string>ok/2.png</string><key>mine</key><string>file://\(secret)</string></dict></plist>"
        let remote = try TestSite {
            $0.path != "/list" ? nil : isUp.current ? Reply(body: Array(plist.utf8)) : Reply(500)
        }
        let session = try remote.browse(remote.server.url("/list"))
        try session.wait(for: "HTTP 500", "r retry")
        isUp.withLock { $0 = true }
        try session.press("r")
        try session.waitForPictures(2...2)
        try session.wait(for: "not name local files")
    }

    @Test func pipedRowsShowWhileThePipeIsStillOpen() throws {
        let (reading, writing) = try Descriptor.pipe()
        let session = try TerminalSession([Workspace.binary], in: site.workspace, input: reading)
        for number in 1...2 {
            try writing.write("row \(number).\t\(site.url(number))\n")
            try session.waitForPictures(1...number)
        }
    }

    @Test func theDemoShowsAllFourGlyphs() throws {
        let session = try site.browse(environment: ["http_proxy": site.server.url("")])
        // The legend has one of each.
        for glyph in ["○", "◐", "●", "✗"] { try session.wait("a row is \(glyph)") { $0.count(of: glyph) > 1 } }
        #expect(try session.quit().status == 0)
        #expect(site.server.visits.isEmpty, "the demo goes round the proxy")
    }

    @Test(arguments: [("missing", "no such file"), ("empty", "list is empty")]) func aBadListFileGivesOneLine(
        name: String, reason: String
    ) throws {
        try site.workspace.write("empty", [])
        let run = try site.workspace.inview([site.workspace.path(name)])
        #expect(run.status == 1 && run.errors.count { $0 == "\n" } == 1 && run.errors.contains(reason))
    }
}
