import Demo
import Harness
import Platform
import Support

/// A server of photos behind the standard link, a list of its addresses, and the programs that fetch them.
struct Bench {
    static let link: Link = Link(bitsPerSecond: 20e6, latency: 0.05)
    /// What a 120×40 terminal shows.
    static let rowsInView: Int = 12

    let workspace: Workspace
    let server: LoopbackServer
    let list: String

    /// Row N points at the address with the number `address(N)`, and `reply` gets that number.
    init(
        rows: Int = 10_000, link: Link = Self.link, address: (_ row: Int) -> Int = { $0 },
        reply: @escaping @Sendable (_ number: Int, Visit) -> Reply
    ) throws {
        let server = try LoopbackServer(link: link) { visit in reply(visit.row, visit) }
        let addresses = (0..<rows).map { row in server.url("/\(address(row)).jpg") }
        self.server = server
        workspace = try Workspace()
        list = try workspace.write("list.txt", lines: addresses)
    }

    /// The rows go through the photos again and again.
    init(rows: Int = 10_000, link: Link = Self.link, photos: [[UInt8]], headers: [String: String] = [:]) throws {
        try self.init(rows: rows, link: link) { row, visit in
            .file(photos[row % photos.count], tag: "\(row)", for: visit, headers: headers)
        }
    }

    /// With the disk cache on, and empty unless it is named.
    func browse(
        _ options: [String] = [], cache: String = "\(Uptime.now)", as personality: Personality = .plain
    ) throws -> TerminalSession {
        try TerminalSession(
            [Workspace.binary, list] + options, in: workspace, environment: ["XDG_CACHE_HOME": workspace.path(cache)],
            personality: personality)
    }

    /// How long `curl --parallel` takes over these rows, at inview's width.
    func curl(_ rows: some Sequence<Int>) throws -> Seconds {
        var lines: [String] = []
        for row in rows {
            lines.append("url = \"\(server.url("/\(row).jpg"))\"")
            lines.append("output = \"\(workspace.path("curl/\(row)"))\"")
        }
        let configuration = try workspace.write("curl.txt", lines: lines)
        return try time([
            "curl", "-s", "--parallel", "--parallel-immediate", "--parallel-max", "6", "--create-dirs",
            "-K", configuration,
        ])
    }

    /// How long a command takes to succeed.
    func time(_ command: [String]) throws -> Seconds {
        let start = Uptime.now
        let run = try workspace.run(command)
        guard run.status == 0 else { throw Failure("\(command[0]) failed: \(run.errors)") }
        return Uptime.now - start
    }
}

extension Visit {
    /// The number in the address, which is the row's index unless rows share an address.
    var row: Int { Int(path.filter(\.isNumber)) ?? 0 }
    /// The screenful that the row is in, from 0.
    var page: Int { row / Bench.rowsInView }
}

extension Sequence<Visit> {
    var bytesSent: Int { map(\.bytesSent).reduce(0, +) }
}
