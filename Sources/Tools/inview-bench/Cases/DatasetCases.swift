import Harness
import Platform
import Support

/// Parquet files by pyarrow, and a zip and a tar by Python.
enum DatasetCases {
    /// What crossed the line, from the start or from a key, until the line was quiet.
    private struct Look {
        let time: Seconds
        let byteCount: Double
    }

    private struct Shard {
        let title: String
        let path: String
        let mostBytes: Double
        let canBeJumpedInto: Bool
    }

    private static let shards: [Shard] = [
        Shard(title: "Parquet in one page", path: "/one-page.parquet", mostBytes: 1.5, canBeJumpedInto: false),
        Shard(title: "Parquet in small pages", path: "/small-pages.parquet", mostBytes: 1.5, canBeJumpedInto: true),
        Shard(title: "zip", path: "/pictures.zip", mostBytes: 1.5, canBeJumpedInto: true),
        Shard(title: "tar", path: "/pictures.tar", mostBytes: 3, canBeJumpedInto: false),
    ]
    private static let middleRow: Int = 500

    static func remoteShards(over version: Nginx.HTTPVersion) throws {
        let site = try DistantSite(.sample, over: version)
        try write("pictures", into: site.workspace.path("site"), in: site.workspace)
        let curlTime = try site.curlTime(for: Page(0).rows)
        let ownBytes = Double(try site.byteCount(of: Page(0).rows))
        for shard in shards {
            let runs = try (0..<Report.steadyRuns).map { _ in try look(at: shard, on: site) }
            Report.ratio(
                "first screen of a \(shard.title), \(version.rawValue)", runs.median(of: \.first.time), to: "curl",
                curlTime, atMost: 2)
            Report.ratio(
                "the same, bytes", runs.median(of: \.first.byteCount), to: "the pictures", ownBytes,
                atMost: shard.mostBytes, unit: Report.bytes)
            guard shard.canBeJumpedInto else { continue }
            Report.ratio(
                "the same, bytes for a jump to the middle", runs.compactMap(\.jump).median(of: \.byteCount),
                to: "the pictures", ownBytes, atMost: 2, unit: Report.bytes)
        }
    }

    static func manyAddresses() throws {
        let workspace = try Workspace()
        try write("addresses", into: workspace.folder, in: workspace)
        func firstFrame(rows: Int) throws -> (time: Seconds, memory: Double) {
            let session = try TerminalSession([Workspace.binary, workspace.path("\(rows).parquet")], in: workspace)
            let time = try session.wait(for: "of thing 11", "of \(Format.count(rows)) ") - session.started
            return (time, try session.peakMemory)
        }
        func listingTime(of name: String) throws -> Seconds {
            let start = Uptime.now
            try workspace.runToSuccess([
                "sh", "-c", #""$0" list "$1" >/dev/null"#, Workspace.binary, workspace.path(name),
            ])
            return Uptime.now - start
        }

        let frames = try (0..<Report.runs).map { _ in
            (long: try firstFrame(rows: 10_000_000), short: try firstFrame(rows: 10_000))
        }
        Report.ratio(
            "first frame of 10,000,000 addresses in Parquet", frames.median(of: \.long.time), to: "10,000",
            frames.median(of: \.short.time), atMost: 2)
        Report.figure("the same, peak memory", frames.median(of: \.long.memory), atMost: 100e6, unit: Report.bytes)

        let listings = try (0..<Report.runs).map { _ in
            (parquet: try listingTime(of: "1000000.parquet"), csv: try listingTime(of: "1000000.csv"))
        }
        Report.ratio(
            "`list` of 1,000,000 rows of Parquet", listings.median(of: \.parquet), to: "CSV",
            listings.median(of: \.csv),
            atMost: 1)
    }

    private static func look(at shard: Shard, on site: DistantSite) throws -> (first: Look, jump: Look?) {
        var bytesBefore = site.line.traffic.byteCount
        func finish(_ time: Seconds) throws -> Look {
            try site.waitUntilQuiet()
            let total = site.line.traffic.byteCount
            return Look(time: time, byteCount: Double(total - exchange(&bytesBefore, with: total)))
        }
        let session = try site.browse(site.url(shard.path))
        let first = try finish(session.waitForPictures(from: 0) - session.started)
        guard shard.canBeJumpedInto else { return (first, nil) }

        let pressed = try session.pressTimed(":\(middleRow)\r")
        let done = try session.wait("the middle is filtered") { screen in
            screen.filteredRows.count { $0 >= Bench.rowsInView } == Bench.rowsInView
        }
        return (first, try finish(done - pressed))
    }

    private static func write(_ kind: String, into folder: String, in workspace: Workspace) throws {
        let python = Workspace.checkout + "/.build/pyarrow/bin/python"
        try workspace.runToSuccess([python, Workspace.checkout + "/Tests/Datasets/make_large.py", kind, folder])
    }
}
