import Foundation
import Harness
import Imaging
import Platform
import Support

/// `check` and `save`.
enum BatchCases {
    /// Often enough that little can be allocated between the last look and the end.
    private static let memoryInterval: Seconds = 0.02
    /// Every address leads to one file, and a million requests are not worth a log.
    private static let oneFileForAll: String = "access_log off; location / { try_files /0.jpg =404; }"

    static func check(over version: Nginx.HTTPVersion) throws {
        let rows = 0..<120
        let site = try DistantSite(.baseline, over: version)
        let curlTime = try site.curlTime(for: rows)
        let list = try site.list(rows.map(DistantSite.path))
        let bytesBefore = site.line.traffic.byteCount
        let time = try site.time([Workspace.binary, "check", list, "--cacert", site.nginx.certificate])
        try site.waitUntilQuiet()
        Report.ratio("`check`, 120 baseline JPEGs, \(version.rawValue)", time, to: "curl", curlTime, atMost: 0.2)
        Report.ratio(
            "the same, bytes", Double(site.line.traffic.byteCount - bytesBefore), to: "the files",
            Double(try site.byteCount(of: rows)), atMost: 0.1, unit: Report.bytes)
    }

    static func memory(of command: String) throws {
        let workspace = try Workspace()
        try workspace.write("site/0.jpg", Bitmap(size: PixelSize(8, 8)).jpeg())
        let nginx = try Nginx(in: workspace, speaking: .http1, directives: oneFileForAll)
        func peak(rows: Int) throws -> Double {
            let list = try workspace.write("list.txt", lines: (0..<rows).lazy.map { nginx.url("/\($0).jpg") })
            let folder = command == "save" ? ["--to", workspace.path("out\(rows)")] : []
            let arguments = [Workspace.binary, command, list, "--cacert", nginx.certificate] + folder
            return try peakMemory(of: Child(arguments, environment: workspace.environment))
        }
        let quarter = try peak(rows: Record.million / 4)
        let whole = try peak(rows: Record.million)
        Report.figure("`\(command)` of 1,000,000 rows, peak memory", whole, atMost: 250e6, unit: Report.bytes)
        Report.ratio("the same, against a quarter", whole, to: "250,000", quarter, atMost: 1.25, unit: Report.bytes)
    }

    static func img2dataset() throws {
        let rows = 4000
        let workspace = try Workspace()
        try workspace.fill("site", with: .web, rows: rows)
        // Without TLS, whose handshakes the peer would repeat for each picture.
        let port = try ServerProcess.freePort()
        let nginx = try Nginx(in: workspace, speaking: .http1, directives: "listen 127.0.0.1:\(port); access_log off;")
        defer { withExtendedLifetime(nginx) {} }
        let list = try workspace.write("list.txt", lines: (0..<rows).map { "http://127.0.0.1:\(port)/\($0).jpg" })
        func time(_ command: (_ folder: String) -> [String]) throws -> Seconds {
            let start = Uptime.now
            let folder = workspace.path("out-\(start)")
            try workspace.runToSuccess(command(folder))
            let time = Uptime.now - start
            let count = try workspace.run(["find", folder, "-name", "*.jpg"]).lines.count
            guard count == rows else { throw Failure("\(count) of \(rows) pictures were saved") }
            return time
        }

        let runs = try (0..<Report.steadyRuns).map { _ in
            let own = try time { [Workspace.binary, "save", list, "--size", "256", "--convert", "jpeg", "--to", $0] }
            let peer = try time { folder in
                [
                    "env", "NO_ALBUMENTATIONS_UPDATE=1", Workspace.checkout + "/.build/img2dataset/bin/img2dataset",
                    "--url_list", list, "--output_folder", folder, "--image_size", "256", "--resize_mode",
                    "keep_ratio_largest", "--processes_count", "\(System.coreCount)", "--thread_count", "16",
                    "--number_sample_per_shard", "\(rows / System.coreCount)",
                ]
            }
            return (own: own, peer: peer)
        }
        Report.ratio(
            "`save --size 256 --convert jpeg`, 4,000 JPEGs", runs.median(of: \.own), to: "img2dataset",
            runs.median(of: \.peer), atMost: 1.0 / 3)
    }

    private static func peakMemory(of child: Child) throws -> Double {
        defer { child.send(SIGKILL) }
        var peak = 0
        try waitUntil("the command ends", patience: 3600) {
            peak = max(peak, (try? ProcessUsage(of: child).peakMemory) ?? 0)
            Poll.wait(until: Uptime.now + memoryInterval)
            return child.exitStatus != nil
        }
        guard child.wait() == 0 else { throw Failure("the command failed") }
        return Double(peak)
    }
}
