import Harness
import Platform
import Support

/// Going through a list a page at a time, and what crosses the line that inview never counts.
enum PagingCases {
    private struct Manner {
        let name: String
        /// From a finished page to the next key.
        var pause: Seconds = 0
        var columns: Int = 120
    }

    private static let pages: Int = 8
    /// A preview's large file counts on both sides of the ratio, and could hide what the thumbnails waste.
    private static let manners: [Manner] = [
        Manner(name: "at once"),
        Manner(name: "after half a second", pause: 0.5),
        Manner(name: "at once with no preview", columns: 100),
    ]

    static func bytes(through photos: Photos, over version: Nginx.HTTPVersion) throws {
        for manner in manners {
            let site = try DistantSite(photos, over: version)
            let session = try site.browse(columns: manner.columns)
            try session.waitForPictures(from: 0)
            for number in 1..<pages {
                Poll.wait(until: Uptime.now + manner.pause)
                try session.press(TerminalSession.pageDown)
                try session.waitForPictures(from: Page(number).rows.lowerBound)
            }
            try site.waitUntilQuiet()
            Report.ratio(
                "bytes on the line, paging on \(manner.name), \(site.title)", Double(site.line.traffic.byteCount),
                to: "status line", try session.bytesInStatusLine(), atMost: 1.3, unit: Report.bytes)
        }
    }
}
