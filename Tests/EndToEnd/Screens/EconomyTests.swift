import Demo
import Harness
import Imaging
import Platform
import Support
import Testing

@testable import Fixtures

/// Work that is not done: the rest of a file, a second transfer, a second run.
struct EconomyTests {
    @Test func aProgressiveFileStopsEarlyAndASaveGoesOnFromThere() throws {
        let bytes = try LargePhoto.usual.jpeg(progressive: true)
        let site = try TestSite(link: LargePhoto.link) { visit in .file(bytes, tag: "1", for: visit) }
        let session = try site.browse(site.list(1), columns: 100)
        try session.wait(for: "1200×900 JPEG · \(Format.bytes(bytes.count))")
        try waitUntil("it hangs up") { site.hungUp == [1] }
        try session.press("s~/out\r")
        try session.wait(for: "1 of 1 saved")
        #expect(try Files.read(site.workspace.path("out/row 1..jpg")) == bytes)
        #expect(site.server.visits.last?.headers["range"] != nil)
    }

    @Test func aBrokenEmbeddedThumbnailCostsOnlyTime() throws {
        let thumbnail = try Landscape(1).bitmap(size: PixelSize(160, 120)).jpeg()
        let bytes = try CameraFile.adding(thumbnail: Array(thumbnail.prefix(900)), to: LargePhoto.usual.jpeg())
        // The first reply never ends, so only a second request can bring the picture itself.
        let site = try TestSite { visit in
            var reply = Reply.file(bytes, tag: "1", for: visit)
            if visit.headers["range"] == nil { reply.fault = .stall(after: 8000) }
            return reply
        }
        let session = try site.browse(site.list(1), "--timeout", "9999", columns: 100)
        try session.wait(for: "● row 1.")
        try waitUntil("no transfer is open") { site.open.isEmpty }

        let visits = site.server.visits
        try #require(visits.count == 2)
        #expect(visits[0].hungUp != nil)
        #expect(visits[1].headers["range"] != nil)
        #expect(visits[1].completed != nil)
    }

    /// What a server does when it is asked for the rest of a file.
    enum RangeAnswer: CaseIterable {
        case resumes, hasChanged, ignoresRanges, refuses
    }

    @Test(arguments: RangeAnswer.allCases)
    func aRowThatComesBackEndsWithTheRightPicture(answer: RangeAnswer) throws {
        let site = try TestSite { visit in
            guard visit.headers["range"] != nil else { return nil }
            switch answer {
            case .resumes: return nil
            case .hasChanged: return .file(TestSite.picture(99), tag: "new", for: visit)
            case .ignoresRanges: return Reply(body: TestSite.picture(1))
            case .refuses: return Reply(416)
            }
        }
        let session = try site.browse(site.list(40) { $0 == 1 ? "gate" : "ok" }, columns: 100)
        try session.wait(for: "no answer yet")
        try session.press("G")
        try waitUntil("it hangs up") { site.hungUp == [1] }
        site.gateIsShut.withLock { $0 = false }
        try session.press("g")
        let rightPicture = answer == .hasChanged ? 99 : 1
        try session.wait("row 1 is right") { $0.shows(picture: rightPicture, x: Emulator.thumbnailColumn, y: 1) }

        let visits = site.server.visits.filter { TestSite.number(of: $0) == 1 }
        let secondHalf = "bytes=\(TestSite.picture(1).count / 2)-"
        var expectedRanges = [nil, secondHalf]
        if answer == .refuses { expectedRanges.append(nil) }
        try #require(visits.map { $0.headers["range"] } == expectedRanges)
        #expect(visits[1].headers["if-range"] == #""1""#)
    }

    @Test func downloadsWaitForSlowFiltersRatherThanFillTheMemory() throws {
        let site = try TestSite()
        let padding = [UInt8](repeating: 0, count: 10_000_000)
        let file = try site.workspace.write("heavy.png", TestSite.picture(1) + padding)
        let list = try site.workspace.write("list", lines: Array(repeating: file, count: 30))
        let session = try site.browse(list, "--grid", "--filter-delay", "60")
        // The legend has the glyph too.
        try session.wait("all are filtered") { $0.count(of: "●") == 31 }
        #expect(try ProcessUsage(of: session.child).peakMemory < 250_000_000)
    }

    @Test func rowsWithOneAddressShareATransferUntilTheLastLeaves() throws {
        let site = try TestSite()
        let sharing = Array(repeating: site.url(1, "stall"), count: 10)
        let others = (11...40).map { site.line($0) }
        let session = try site.browse(site.workspace.write("list", lines: sharing + others))
        try session.waitForPictures(11...12)
        // This leaves only the last of the ten in view.
        try session.press(":21\r")
        try session.waitForPictures(11...21)
        #expect(site.open == [1])
        #expect(site.requested.count { $0 == 1 } == 1)
        try session.press("j")
        try waitUntil("it hangs up") { site.hungUp == [1] }
    }
}
