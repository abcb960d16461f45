import Harness
import Platform
import Support

/// Thirty Page Downs, then the wait for a finished screen.
enum FlingCases {
    private enum Start: String, CaseIterable {
        case finishedPage = "from a finished page"
        /// The first connection is still being made, so nothing is known of the host.
        case firstFrame = "from the first frame"
    }

    private struct Fling {
        /// From the last key to the finished screen.
        let time: Seconds
        /// What crossed the line between the first key and the finished screen.
        let bytes: Double
        /// Since inview started.
        let connections: Double
    }

    private static let pages: Int = 30
    private static let finalRows: Range<Int> = Page(pages).rows

    static func fling(through photos: Photos, over version: Nginx.HTTPVersion) throws {
        let site = try DistantSite(photos, over: version)
        let curlTime = try site.curlTime(for: finalRows)
        for start in Start.allCases {
            let result = try medianFling(on: site, from: start)
            let name = "fling \(start.rawValue), \(site.title)"
            Report.ratio(name, result.time, to: "curl", curlTime, atMost: target(for: site))
            if version == .http1 { Report.figure("the same, connections", result.connections, unit: Report.count) }
            if photos == .baseline, start == .finishedPage {
                let waste = 1 - Double(try site.byteCount(of: finalRows)) / result.bytes
                Report.figure("the same, bytes beyond the final screen's", waste, atMost: 0.1, unit: Report.percent)
            }
        }
    }

    static func deadLinks(over version: Nginx.HTTPVersion) throws {
        // nginx passes these requests on to a socket that nobody reads.
        let nobody = try LoopbackListener()
        defer { withExtendedLifetime(nobody) {} }
        let site = try DistantSite(
            .baseline, over: version, directives: "location /silent { proxy_pass http://127.0.0.1:\(nobody.port); }")
        let list = try site.list((0..<DistantSite.rows).map(pathAmongDeadLinks))
        let liveRows = finalRows.filter { row in pathAmongDeadLinks(row) == DistantSite.path(row) }
        let result = try medianFling(on: site, from: .firstFrame, list: list, liveCount: liveRows.count)
        let name = "fling with a quarter of the links dead, \(site.title)"
        Report.ratio(name, result.time, to: "curl", try site.curlTime(for: liveRows), atMost: 1.5)
    }

    private static func pathAmongDeadLinks(_ row: Int) -> String {
        switch row % 8 {
        case 1: "/silent" + DistantSite.path(row)
        case 5: "/missing" + DistantSite.path(row)
        default: DistantSite.path(row)
        }
    }

    private static func target(for site: DistantSite) -> Double {
        switch (site.photos, site.version) {
        case (.progressive, .http2): 0.25
        case (.progressive, .http1): 0.3
        case (.camera, _): 0.05
        default: 1.05
        }
    }

    private static func medianFling(
        on site: DistantSite, from start: Start, list: String? = nil, liveCount: Int = Bench.rowsInView
    ) throws -> Fling {
        var flings: [Fling] = []
        for _ in 0..<Report.steadyRuns {
            flings.append(try fling(on: site, from: start, list: list, liveCount: liveCount))
        }
        return Fling(
            time: flings.median(of: \.time), bytes: flings.median(of: \.bytes),
            connections: flings.median(of: \.connections))
    }

    private static func fling(on site: DistantSite, from start: Start, list: String?, liveCount: Int) throws -> Fling {
        let earlierConnections = site.line.traffic.connectionCount
        let session = try site.browse(list)
        try session.waitForFirstPage()
        try waitUntil("it is connecting") { site.line.traffic.connectionCount > earlierConnections }
        if start == .finishedPage {
            try session.waitForPictures(from: 0)
            try site.waitUntilQuiet()
        }
        let earlierBytes = site.line.traffic.byteCount
        let lastKey = try session.hold(TerminalSession.pageDown, times: pages)
        let finished = try session.waitForPictures(from: finalRows.lowerBound, count: liveCount)

        let traffic = site.line.traffic
        return Fling(
            time: finished - lastKey, bytes: Double(traffic.byteCount - earlierBytes),
            connections: Double(traffic.connectionCount - earlierConnections))
    }
}
