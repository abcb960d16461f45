import Demo
import Harness
import Platform
import Support

/// Many pictures, or large ones.
enum BulkCases {
    /// Once each, since it takes ten seconds and the line keeps it steady.
    static func save(over version: Nginx.HTTPVersion) throws {
        let rows = 0..<1000
        let site = try DistantSite(.small, over: version)
        let list = try site.list(rows.map(DistantSite.path))
        let curlTime = try site.curlTime(for: rows)
        let command = [Workspace.binary, "save", list, "--cacert", site.nginx.certificate]
        let usual = try site.time(command + ["--to", site.workspace.path("usual")])
        Report.ratio("`save`, 1,000 small pictures, \(version.rawValue)", usual, to: "curl", curlTime)
        let wide = try site.time(command + ["--to", site.workspace.path("wide"), "--max-downloads", "50"])
        Report.ratio("the same, 50 at a time as curl does", wide, to: "curl", curlTime, atMost: 1.1)
    }

    static func folder() throws {
        let workspace = try Workspace()
        var files: [String] = []
        for (number, photo) in try Photos.large.files().enumerated() {
            files.append(try workspace.write("photos/\(number).jpg", photo))
        }
        var ownTimes: [Seconds] = []
        var peerTimes: [Seconds] = []
        for _ in 0..<Report.runs {
            let own = try TerminalSession([Workspace.binary, workspace.path("photos")], in: workspace)
            ownTimes.append(try own.waitForPictures(from: 0) - own.started)
            try own.press("q")
            try own.finish()

            let peer = try TerminalSession(["timg", "-pq", "--grid=4x3"] + files, in: workspace, printsToScreen: true)
            guard try peer.finish().status == 0 else { throw Failure("timg failed") }
            peerTimes.append(peer.lastOutput - peer.started)
        }
        Report.ratio(
            "first screen of a folder of 12-megapixel JPEGs", ownTimes.median, to: "timg", peerTimes.median, atMost: 1)
    }

    static func zoom() throws {
        let workspace = try Workspace()
        let file = try workspace.write("photo.jpg", Photos.large.files()[0])
        let session = try TerminalSession([Workspace.binary, file], in: workspace)
        try session.press("\r+++")
        try session.wait(for: "  x 1528–")
        var ownTimes: [Seconds] = []
        var peerTimes: [Seconds] = []
        for step in 1...Report.runs {
            let pressed = try session.pressTimed("l")
            // A spinner stands before the caption until that part is drawn.
            let drawn = try session.wait(for: "  x \(1528 + 236 * step)–")
            ownTimes.append(drawn - pressed)

            let start = Uptime.now
            try workspace.runToSuccess(["djpeg", "-outfile", "/dev/null", file])
            peerTimes.append(Uptime.now - start)
        }
        Report.ratio("a pan at 1:1 in a 12-megapixel JPEG", ownTimes.median, to: "djpeg", peerTimes.median)
    }

    static func memory() throws {
        let rows = 100_000
        let bench = try Bench(rows: rows, link: .unlimited, photos: .small)
        let session = try bench.browse(["--settle", "0"])
        var peakAtHalfway = 0.0
        for first in stride(from: 0, to: rows - Bench.rowsInView, by: Bench.rowsInView) {
            try session.waitForPictures(from: first)
            try session.press(TerminalSession.pageDown)
            if first <= rows / 2 { peakAtHalfway = try session.peakMemory }
        }
        let peak = try session.peakMemory
        Report.figure("peak memory over 100,000 pictures", peak, atMost: 250e6, unit: Report.bytes)
        Report.ratio("the same, against halfway", peak, to: "at 50,000", peakAtHalfway, atMost: 1.1, unit: Report.bytes)
    }
}
