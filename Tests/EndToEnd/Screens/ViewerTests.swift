import Demo
import Harness
import Platform
import Support
import Testing

@testable import Fixtures

/// Rows and lists, and what is shown when they cannot be had.
struct ViewerTests {
    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    @Test func anotherFilterNeedsNoDownload() throws {
        let session = try site.browse(site.list(3))
        try session.waitForPictures(1...3)
        try session.press("ff")
        try session.wait("row 1 is grey") { screen in
            screen.shows("grayscale") && screen.colour(x: Emulator.thumbnailColumn, y: 1) == 0x2C2C2C
        }
        #expect(site.requested.count == 3)
    }

    @Test func eachFailureShowsItsReasonOnceUntilItIsRetried() throws {
        let entries = [
            site.url(404, "status"), site.url(1, "empty"), site.url(1, "page"), site.url(1, "silent"),
            site.url(1, "loop"), "NO URL", site.line(7),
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
        let list = try site.workspace.write("list", lines: names.map { "\($0)\t\(site.url(1))" })
        let session = try site.browse(list)
        try session.wait(for: "● 日本語|", "● ␛]0;x␇|", "bcdef|")
        func columnOfBar(onLine y: Int) -> Int? {
            session.look { screen in
                (0..<40).first { screen.character(x: $0, y: y) == "|" }
            }
        }
        #expect([1, 4, 7].map(columnOfBar) == [19, 19, 19])
        #expect(!session.look { $0.strings }.contains("]0;x"))
    }

    @Test func aListFromAServerOffersARetryAndMayNotNameLocalFiles() throws {
        let isUp = Locked(false)
        let secret = try site.workspace.write("secret.png", TestSite.picture(1))
        let plist = """
            <plist><dict><key>row 2.</key><string>ok/2.png</string>\
            <key>mine</key><string>file://\(secret)</string></dict></plist>
            """
        let remote = try TestSite { visit in
            guard visit.path == "/list" else { return nil }
            return isUp.current ? Reply(body: Array(plist.utf8)) : Reply(500)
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
        try withExtendedLifetime(writing) {
            for number in 1...2 {
                try writing.write(site.line(number) + "\n")
                try session.waitForPictures(1...number)
            }
        }
    }

    @Test func aBrokenListSaysSoAndItsRowsStayUsable() throws {
        let list = try site.workspace.write("list", "[\"\(site.url(1))\",\noops]".utf8)
        let session = try site.browse(list)
        try session.wait(for: "line 2: expected a value", "list incomplete")
        try session.press(" ")
        let ending = try session.quit()
        #expect(ending.status == 1)
        #expect(ending.output == site.url(1) + "\n")
    }

    @Test(arguments: [("missing", "no such file"), ("empty", "list is empty")])
    func aBadListFileGivesOneLine(name: String, reason: String) throws {
        try site.workspace.write("empty", [])
        let run = try site.workspace.inview([site.workspace.path(name)])
        #expect(run.status == 1)
        #expect(run.errors.count { $0 == "\n" } == 1)
        #expect(run.errors.contains(reason))
    }

    @Test func theDemoShowsAllFourGlyphs() throws {
        let session = try site.browse(environment: ["http_proxy": site.server.url("")])
        for glyph in ["○", "◐", "●", "✗"] {
            // The legend has one of each.
            try session.wait("a row is \(glyph)") { $0.count(of: glyph) > 1 }
        }
        #expect(try session.quit().status == 0)
        #expect(site.server.visits.isEmpty, "the demo goes round the proxy")
    }
}
