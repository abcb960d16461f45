import Harness
import Imaging

/// Bytes and requests that are saved, and what saving them costs.
enum EconomyCases {
    /// From the smallest thumbnail to a preview.
    private static let boxWidths: [Int] = [24, 32, 48, 64, 80, 96, 128, 160, 256, 384]

    /// The second page's links are dead, so that all the bytes are the first page's.
    static func resume(over version: Nginx.HTTPVersion) throws {
        let site = try DistantSite(.baseline, over: version)
        let firstPage = Page(0).rows.map(DistantSite.path)
        let secondPage = Page(1).rows.map { row in "/missing/\(row).jpg" }
        let fileBytes = try site.byteCount(of: Page(0).rows)
        let session = try site.browse(site.list(firstPage + secondPage))
        try waitUntil("six are half done") { site.line.traffic.byteCount > fileBytes / 4 }
        try session.press(TerminalSession.pageDown)
        try session.wait(for: "✗ \(Page(1).rows.lowerBound).jpg")
        try session.press(TerminalSession.pageUp)
        try session.waitForPictures(from: 0)
        try site.waitUntilQuiet()
        Report.ratio(
            "scroll away mid-download and back, \(version.rawValue)", try session.bytesInStatusLine(),
            to: "the files", Double(fileBytes), atMost: 1.08, unit: Report.bytes)
        Report.ratio(
            "the same, with what was in flight", Double(site.line.traffic.byteCount), to: "the files",
            Double(fileBytes), unit: Report.bytes)
    }

    static func share() throws {
        let site = try DistantSite(.baseline, over: .http2)
        let session = try site.browse(site.list(Array(repeating: DistantSite.path(0), count: 10)))
        try session.wait("all ten are there") { $0.count(of: "● 0.jpg") == 10 }
        try site.waitUntilQuiet()
        Report.ratio(
            "bytes for ten rows with one URL", Double(site.line.traffic.byteCount), to: "the file",
            Double(try site.byteCount(of: [0])), atMost: 1.08, unit: Report.bytes)
    }

    static func secondRun() throws {
        let site = try DistantSite(.baseline, over: .http2, directives: "expires 1h;")
        func lookAtFirstPage() throws {
            let session = try site.browse(cache: "kept")
            try session.waitForPictures(from: 0)
            try site.waitUntilQuiet()
            try session.press("q")
            try session.finish()
        }
        try lookAtFirstPage()
        let earlierRequests = site.nginx.requests.count
        try lookAtFirstPage()
        let requests = site.nginx.requests.count - earlierRequests
        Report.figure("requests in a second run", Double(requests), atMost: 0, unit: Report.count)
    }

    static func fidelity() throws {
        var worst = Double.infinity
        for bytes in try Photos.progressive.files() {
            var outline = JPEGOutline()
            outline.read(bytes)
            let whole = try Picture(decoding: bytes, toFit: nil).bitmap
            for width in boxWidths {
                let box = PixelSize(width, width * 3 / 4)
                let picture = try Picture(startOf: bytes, outline: outline, byteCount: nil, toFit: box)
                guard let early = picture?.bitmap else { continue }
                worst = min(worst, early.decibels(against: whole.resized(to: early.size)))
            }
        }
        Report.figure("an early stop against the full decode, worst", worst, atLeast: 35, unit: Report.decibels)
    }
}
