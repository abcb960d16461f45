import Harness
import Platform
import Support

/// Someone looks at a page for a while, and then asks for more.
enum ReadingCases {
    /// Both times are from the key.
    private struct PageTurn {
        let firstPicture: Seconds
        let wholePage: Seconds
    }

    private static let readingTime: Seconds = 2.5
    /// Longer than the gap between a large picture's last byte and its last frame.
    private static let stillness: Seconds = 0.4

    static func nextPage(over version: Nginx.HTTPVersion) throws {
        let site = try DistantSite(.baseline, over: version)
        let curlTime = try site.curlTime(for: Page(1).rows)
        let turn = try medianPageTurn(on: site, options: [])
        Report.ratio(
            "the first picture of a new page, \(site.title)", turn.firstPicture, to: "curl", curlTime, atMost: 0.25)
        Report.ratio("the next page after 2.5 s of reading, \(site.title)", turn.wholePage, to: "curl", curlTime)
    }

    static func nextPageLookingAhead(over version: Nginx.HTTPVersion) throws {
        let site = try DistantSite(.baseline, over: version)
        let name = "the next page with `--ahead`, \(site.title)"
        guard try site.workspace.inview(["--help"]).output.contains("--ahead") else {
            Report.skip(name, because: "this inview has no `--ahead`")
            return
        }
        let turn = try medianPageTurn(on: site, options: ["--ahead"])
        Report.ratio(name, turn.wholePage, to: "curl", try site.curlTime(for: Page(1).rows), atMost: 0.05)
    }

    /// The selection moves to a row whose thumbnail is there, and whose file is not.
    static func largePreview(over version: Nginx.HTTPVersion) throws {
        let site = try DistantSite(.camera, over: version)
        let curlTime = try site.curlTime(for: [1])
        // Each row has the same file, under an address of its own.
        let rows = stride(from: 1, to: DistantSite.rows, by: site.photos.count)
        let session = try site.browse(site.list(rows.map(DistantSite.path)))
        try session.wait("the page is finished") { $0.filteredRows.count == Bench.rowsInView }
        try site.waitUntilQuiet()
        var times: [Seconds] = []
        for _ in 0..<Report.steadyRuns {
            let pressed = try session.pressTimed("j")
            times.append(try session.waitForFinalPreview(over: site.line, stillFor: stillness) - pressed)
        }
        Report.ratio("a complete preview, \(site.title)", times.median, to: "curl, one file", curlTime)
    }

    private static func medianPageTurn(on site: DistantSite, options: [String]) throws -> PageTurn {
        let session = try site.browse(options: options)
        var finished = try session.waitForPictures(from: 0)
        var turns: [PageTurn] = []
        for number in 1...Report.steadyRuns {
            let firstRow = Page(number).rows.lowerBound
            Poll.wait(until: finished + readingTime)
            let pressed = try session.pressTimed(TerminalSession.pageDown)
            let firstPicture = try session.waitForPictures(from: firstRow, count: 1)
            finished = try session.waitForPictures(from: firstRow)
            turns.append(PageTurn(firstPicture: firstPicture - pressed, wholePage: finished - pressed))
        }
        return PageTurn(firstPicture: turns.median(of: \.firstPicture), wholePage: turns.median(of: \.wholePage))
    }
}
