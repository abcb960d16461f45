import Demo
import Harness
import Imaging
import Platform
import Support

/// Bytes and requests that are saved, and what saving them costs.
enum EconomyCases {
    static func resume() throws {
        let photos = try Bench.photos()
        let bench = try Bench(photos: photos)
        let session = try bench.browse()
        let sent = { bench.server.visits.filter { Bench.row(of: $0) < Bench.rowsInView }.map(\.bytesSent).reduce(0, +) }
        try waitUntil("six are half done") { sent() > 3 * photos[0].count }
        try session.press(TerminalSession.pageDown)
        try waitUntil("the next page has begun") {
            bench.server.visits.contains { Bench.row(of: $0) >= Bench.rowsInView && $0.bytesSent > 0 }
        }
        try session.press(TerminalSession.pageUp)
        try session.waitForPictures(from: 0)
        Report.ratio(
            "scroll away mid-download and back", Double(sent()), to: "the files", Double(photos.joined().count),
            atMost: 1.08, unit: Report.bytes)
    }

    static func share() throws {
        let photo = try Bench.photos()[0]
        let bench = try Bench(rows: 10, address: { _ in 0 }, reply: { .file(photo, tag: "0", for: $1) })
        try bench.browse().waitForPictures(from: 0, count: 10)
        Report.figure(
            "requests for ten rows with one URL", Double(bench.server.visits.count), atMost: 1, unit: Report.count)
    }

    static func secondRun() throws {
        let photos = try Bench.photos()
        let bench = try Bench {
            .file(photos[$0 % photos.count], tag: "\($0)", for: $1, headers: ["Cache-Control": "max-age=3600"])
        }
        let requests = try (0..<2).map { _ in
            let session = try bench.browse(cache: "kept")
            try session.waitForPictures(from: 0)
            try session.press("q")
            try session.finish()
            return bench.server.visits.count
        }
        Report.figure("requests in a second run", Double(requests[1] - requests[0]), atMost: 0, unit: Report.count)
    }

    static func fidelity() throws {
        var worst = Double.infinity
        for bytes in try Bench.photos(progressive: true) {
            var outline = JPEGOutline()
            outline.read(bytes)
            let whole = try Picture(decoding: bytes, toFit: nil).bitmap
            for box in [24, 32, 48, 64, 80, 96, 128, 160, 256, 384].map({ PixelSize($0, $0 * 3 / 4) }) {
                guard let early = try Picture(startOf: bytes, outline: outline, byteCount: nil, toFit: box)?.bitmap
                else { continue }
                worst = min(worst, early.decibels(against: whole.resized(to: early.size)))
            }
        }
        Report.figure("an early stop against the full decode, worst", worst, atLeast: 35) {
            Format.decimal($0, places: 1) + " dB"
        }
    }

    static func save() throws {
        let bench = try Bench(rows: 1000, photos: Bench.smallPhotos())
        let times = try Report.medians(of: 3) { run in
            let start = Uptime.now
            guard
                try bench.workspace.inview(["save", bench.list, "--to", bench.workspace.path("out\(run)")]).status == 0
            else { throw Failure("save failed") }
            return [Uptime.now - start, try bench.curl(0..<1000)]
        }
        Report.ratio("`save`, 1,000 small pictures", times[0], to: "curl", times[1], atMost: 1.1)
    }

    static func folder() throws {
        let workspace = try Workspace()
        let files = try Bench.cameraPhotos(count: Bench.rowsInView, hasThumbnail: false).enumerated().map {
            try workspace.write("photos/\($0).jpg", $1)
        }
        let times = try Report.medians { _ in
            let own = try TerminalSession([Workspace.binary, workspace.path("photos")], in: workspace)
            let ownTime = try own.waitForPictures(from: 0) - own.started
            try own.press("q")
            try own.finish()
            let peer = try TerminalSession(["timg", "-pq", "--grid=4x3"] + files, in: workspace, printsToScreen: true)
            guard try peer.finish().status == 0 else { throw Failure("timg failed") }
            return [ownTime, peer.lastOutput - peer.started]
        }
        Report.ratio("first screen of a folder of 12-megapixel JPEGs", times[0], to: "timg", times[1], atMost: 1)
    }

    static func memory() throws {
        let bench = try Bench(rows: 100_000, link: .unlimited, photos: Bench.smallPhotos())
        let session = try bench.browse(["--settle", "0"])
        var halfway = 0
        for first in stride(from: 0, to: 100_000 - Bench.rowsInView, by: Bench.rowsInView) {
            try session.waitForPictures(from: first)
            try session.press(TerminalSession.pageDown)
            if first <= 50_000 { halfway = try ProcessUsage(of: session.child).peakMemory }
        }
        let peak = Double(try ProcessUsage(of: session.child).peakMemory)
        Report.figure("peak memory over 100,000 pictures", peak, atMost: 250e6, unit: Report.bytes)
        Report.ratio(
            "the same, against halfway", peak, to: "at 50,000", Double(halfway), atMost: 1.1, unit: Report.bytes)
    }
}
