import Demo
import Harness
import Imaging

/// Bytes and requests that are saved, and what saving them costs.
enum EconomyCases {
    /// From the smallest thumbnail to a preview.
    private static let boxWidths: [Int] = [24, 32, 48, 64, 80, 96, 128, 160, 256, 384]

    static func resume() throws {
        let photos = try Photos.ordinary()
        let bench = try Bench(photos: photos)
        func bytesForFirstPage() -> Int {
            bench.server.visits.filter { $0.page == 0 }.bytesSent
        }
        let session = try bench.browse()
        try waitUntil("six are half done") { bytesForFirstPage() > 3 * photos[0].count }
        try session.press(TerminalSession.pageDown)
        try waitUntil("the next page has begun") {
            bench.server.visits.contains { $0.page > 0 && $0.bytesSent > 0 }
        }
        try session.press(TerminalSession.pageUp)
        try session.waitForPictures(from: 0)
        Report.ratio(
            "scroll away mid-download and back", Double(bytesForFirstPage()), to: "the files",
            Double(photos.joined().count), atMost: 1.08, unit: Report.bytes)
    }

    static func share() throws {
        let photo = try Photos.ordinary()[0]
        let bench = try Bench(rows: 10, address: { _ in 0 }, reply: { _, visit in .file(photo, tag: "0", for: visit) })
        try bench.browse().waitForPictures(from: 0, count: 10)
        let requests = bench.server.visits.count
        Report.figure("requests for ten rows with one URL", Double(requests), atMost: 1, unit: Report.count)
    }

    static func secondRun() throws {
        let bench = try Bench(photos: Photos.ordinary(), headers: ["Cache-Control": "max-age=3600"])
        func lookAtFirstPage() throws {
            let session = try bench.browse(cache: "kept")
            try session.waitForPictures(from: 0)
            try session.press("q")
            try session.finish()
        }
        try lookAtFirstPage()
        let earlierVisits = bench.server.visits.count
        try lookAtFirstPage()
        let requests = bench.server.visits.count - earlierVisits
        Report.figure("requests in a second run", Double(requests), atMost: 0, unit: Report.count)
    }

    static func fidelity() throws {
        var worst = Double.infinity
        for bytes in try Photos.ordinary(progressive: true) {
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
