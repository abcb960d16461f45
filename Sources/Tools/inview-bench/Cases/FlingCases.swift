import Demo
import Harness
import Support

/// Thirty Page Downs, then the wait for a finished screen.
enum FlingCases {
    private struct Fling {
        /// From the last key to the finished screen.
        let own: Seconds
        /// What curl takes over just that screen's files.
        let curl: Seconds
        /// The share of the bytes that went to other rows.
        let waste: Double
    }

    private static let pages: Int = 30
    private static let finalRows: Range<Int> = pages * Bench.rowsInView..<(pages + 1) * Bench.rowsInView

    static func baseline() throws {
        let result = try medianFling(Bench(photos: Photos.ordinary()))
        Report.ratio("fling to a finished screen, baseline JPEGs", result.own, to: "curl", result.curl, atMost: 1.1)
        Report.figure("bytes spent on rows flown past", result.waste, atMost: 0.1, unit: Report.percent)
    }

    static func progressive() throws {
        let result = try medianFling(Bench(photos: Photos.ordinary(progressive: true)))
        Report.ratio("the same, progressive JPEGs", result.own, to: "curl", result.curl, atMost: 0.35)
    }

    static func camera() throws {
        let result = try medianFling(Bench(photos: Photos.fromCamera(count: 3, hasThumbnail: true)))
        Report.ratio("the same, 12-megapixel camera JPEGs", result.own, to: "curl", result.curl, atMost: 0.1)
    }

    static func deadLinks() throws {
        let silentRow = 1
        let missingRow = 5
        let photos = try Photos.ordinary()
        let bench = try Bench { row, visit in
            switch row % 8 {
            case silentRow: Reply(fault: .silence)
            case missingRow: Reply(404)
            default: .file(photos[row % photos.count], tag: "\(row)", for: visit)
            }
        }
        let liveRows = finalRows.filter { row in ![silentRow, missingRow].contains(row % 8) }
        let result = try medianFling(bench, liveRows: liveRows)
        Report.ratio("the same, a quarter of the links dead", result.own, to: "curl", result.curl, atMost: 1.5)
    }

    private static func medianFling(_ bench: Bench, liveRows: [Int] = Array(finalRows)) throws -> Fling {
        var flings: [Fling] = []
        for _ in 0..<Report.runs {
            flings.append(try fling(bench, liveRows: liveRows))
        }
        return Fling(own: flings.median(of: \.own), curl: flings.median(of: \.curl), waste: flings.median(of: \.waste))
    }

    private static func fling(_ bench: Bench, liveRows: [Int]) throws -> Fling {
        let curlTime = try bench.curl(liveRows)
        let earlierVisits = bench.server.visits.count
        let session = try bench.browse()
        try session.waitForFirstPage()
        let lastKey = try session.hold(TerminalSession.pageDown, times: pages)
        let finished = try session.waitForPictures(from: finalRows.lowerBound, count: liveRows.count)

        let visits = bench.server.visits.dropFirst(earlierVisits)
        let flownPast = visits.filter { !finalRows.contains($0.row) }
        let waste = Double(flownPast.bytesSent) / Double(visits.bytesSent)
        return Fling(own: finished - lastKey, curl: curlTime, waste: waste)
    }
}
