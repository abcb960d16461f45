import Demo
import Harness
import Platform
import Support

/// Thirty Page Downs, then the wait for a finished screen.
enum FlingCases {
    private static let pages: Int = 30
    private static let finalRows: Range<Int> = pages * Bench.rowsInView..<(pages + 1) * Bench.rowsInView

    static func baseline() throws {
        let result = try fling(Bench(photos: Bench.photos()))
        Report.ratio("fling to a finished screen, baseline JPEGs", result.own, to: "curl", result.curl, atMost: 1.1)
        Report.figure("bytes spent on rows flown past", result.waste, atMost: 0.1, unit: Report.percent)
    }

    static func progressive() throws {
        let result = try fling(Bench(photos: Bench.photos(progressive: true)))
        Report.ratio("the same, progressive JPEGs", result.own, to: "curl", result.curl, atMost: 0.35)
    }

    static func camera() throws {
        let result = try fling(Bench(photos: Bench.cameraPhotos(count: 3, hasThumbnail: true)))
        Report.ratio("the same, 12-megapixel camera JPEGs", result.own, to: "curl", result.curl, atMost: 0.1)
    }

    static func deadLinks() throws {
        let photos = try Bench.photos()
        let bench = try Bench { row, visit in
            row % 4 != 1
                ? .file(photos[row % photos.count], tag: "\(row)", for: visit)
                : row % 8 == 1 ? Reply(fault: .silence) : Reply(404)
        }
        let result = try fling(bench) { $0 % 4 != 1 }
        Report.ratio("the same, a quarter of the links dead", result.own, to: "curl", result.curl, atMost: 1.5)
    }

    private static func fling(_ bench: Bench, isLive: (Int) -> Bool = { _ in true }) throws -> (
        own: Seconds, curl: Seconds, waste: Double
    ) {
        let live = finalRows.filter(isLive)
        var (own, curl, waste): ([Seconds], [Seconds], [Double]) = ([], [], [])
        for _ in 0..<Report.runs {
            curl.append(try bench.curl(live))
            let earlier = bench.server.visits.count
            let session = try bench.browse()
            try session.wait(for: " 1–12 of ")
            let lastKey = try session.hold(TerminalSession.pageDown, times: pages)
            own.append(try session.waitForPictures(from: finalRows.lowerBound, count: live.count) - lastKey)
            let visits = bench.server.visits.dropFirst(earlier)
            let wasted = visits.filter { !finalRows.contains(Bench.row(of: $0)) }.map(\.bytesSent).reduce(0, +)
            waste.append(Double(wasted) / Double(visits.map(\.bytesSent).reduce(0, +)))
        }
        return (own.median, curl.median, waste.median)
    }
}
