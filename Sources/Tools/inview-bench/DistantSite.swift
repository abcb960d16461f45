import Harness
import Platform
import Support

/// Photos on a real nginx behind the fair line, and the programs that fetch them.
struct DistantSite {
    static let rows: Int = 10_000
    static let roundTrip: Seconds = 0.08
    private static let bitsPerSecond: Double = 20e6
    /// Longer than a reply takes to begin, or inview to think of its next request.
    private static let silence: Seconds = 0.25

    let photos: Photos
    let version: Nginx.HTTPVersion
    let workspace: Workspace
    let nginx: Nginx
    let line: FairLine

    init(_ photos: Photos, over version: Nginx.HTTPVersion, directives: String = "") throws {
        self.photos = photos
        self.version = version
        workspace = try Workspace()
        try workspace.fill("site", with: photos, rows: Self.rows)
        nginx = try Nginx(in: workspace, speaking: version, directives: directives)
        line = try FairLine(to: nginx.port, bitsPerSecond: Self.bitsPerSecond, roundTrip: Self.roundTrip)
    }

    /// Such as "progressive JPEGs, HTTP/2".
    var title: String { "\(photos.rawValue) JPEGs, \(version.rawValue)" }

    static func path(_ row: Int) -> String { "/\(row).jpg" }

    func url(_ path: String) -> String { "https://127.0.0.1:\(line.port)\(path)" }

    func byteCount(of rows: some Sequence<Int>) throws -> Int {
        let files = try photos.files()
        return rows.map { row in files[row % files.count].count }.reduce(0, +)
    }

    /// Writes a list of these paths' addresses, and returns its file.
    func list(_ paths: [String]) throws -> String {
        try workspace.write("list.txt", lines: paths.map(url))
    }

    /// Browses a list, or else all the rows. The disk cache is on, and empty unless it is named.
    func browse(
        _ chosenList: String? = nil, options: [String] = [], columns: Int = 120, cache: String = "\(Uptime.now)"
    ) throws -> TerminalSession {
        let list = try chosenList ?? list((0..<Self.rows).map(Self.path))
        try waitUntilEmpty()
        return try TerminalSession(
            [Workspace.binary, list, "--cacert", nginx.certificate] + options, in: workspace, columns: columns,
            environment: ["XDG_CACHE_HOME": workspace.path(cache)])
    }

    /// How long a command takes to succeed, with the line to itself.
    func time(_ command: [String]) throws -> Seconds {
        try waitUntilEmpty()
        let start = Uptime.now
        try workspace.runToSuccess(command)
        return Uptime.now - start
    }

    /// Waits until inview has all that it asked for, and asks for no more.
    func waitUntilQuiet() throws {
        let earliest = Uptime.now + Self.silence
        try waitUntil("the line is quiet") { Uptime.now >= earliest && line.isQuiet(for: Self.silence) }
    }

    /// What an earlier run left in flight must not hold up the next.
    private func waitUntilEmpty() throws {
        try waitUntil("the line is empty") { line.isQuiet(for: 0) }
    }
}
