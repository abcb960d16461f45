import Demo
import Harness

/// Photos on the demo's server, for the cases that are not about the line: it tells when each request was hung up on.
struct Bench {
    static let link: Link = Link(bitsPerSecond: 20e6, latency: 0.05)
    /// What a 120×40 terminal shows.
    static let rowsInView: Int = 12

    let workspace: Workspace
    let server: LoopbackServer
    let list: String

    /// The rows go through the photos again and again.
    init(rows: Int = 10_000, link: Link = Self.link, photos kind: Photos) throws {
        let photos = try kind.files()
        let server = try LoopbackServer(link: link) { visit in
            .file(photos[visit.row % photos.count], tag: "\(visit.row)", for: visit)
        }
        self.server = server
        workspace = try Workspace()
        list = try workspace.write("list.txt", lines: (0..<rows).map { row in server.url("/\(row).jpg") })
    }

    /// With the disk cache on, and empty.
    func browse(_ options: [String] = [], as personality: Personality = .plain) throws -> TerminalSession {
        try TerminalSession([Workspace.binary, list] + options, in: workspace, personality: personality)
    }
}

extension Visit {
    /// The number in the address.
    var row: Int { Int(path.filter(\.isNumber)) ?? 0 }
    /// The screenful that the row is in, from 0.
    var page: Int { row / Bench.rowsInView }
}
