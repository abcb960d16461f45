import Demo
import Harness
import Imaging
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

    /// `reply` gets the row's index. `address` can give several rows one address.
    init(
        rows: Int = 10_000, link: Link = Self.link, address: (Int) -> Int = { $0 },
        reply: @escaping @Sendable (Int, Visit) -> Reply
    ) throws {
        workspace = try Workspace()
        let server = try LoopbackServer(link: link) { reply(Self.row(of: $0), $0) }
        self.server = server
        list = try workspace.write("list.txt", lines: (0..<rows).map { server.url("/\(address($0)).jpg") })
    }

    init(rows: Int = 10_000, link: Link = Self.link, photos: [[UInt8]]) throws {
        try self.init(rows: rows, link: link) { .file(photos[$0 % photos.count], tag: "\($0)", for: $1) }
    }

    /// Twelve different JPEGs of 1600×1200 and about 300 KB.
    static func photos(progressive: Bool = false) throws -> [[UInt8]] {
        try (0..<rowsInView).map {
            try Landscape($0).bitmap(size: PixelSize(1600, 1200), grain: 7).jpeg(quality: 84, progressive: progressive)
        }
    }

    /// Twelve megapixels and about 3 MB, with or without the thumbnail that cameras embed.
    static func cameraPhotos(count: Int, hasThumbnail: Bool) throws -> [[UInt8]] {
        try (0..<count).map { number in
            let bitmap = Landscape(number).bitmap(size: PixelSize(4000, 3000), grain: 7)
            return try CameraFile.adding(
                thumbnail: hasThumbnail ? bitmap.resized(to: PixelSize(160, 120)).jpeg() : [], to: bitmap.jpeg())
        }
    }

    static func smallPhotos() throws -> [[UInt8]] {
        try (0..<rowsInView).map { try Landscape($0).bitmap(size: PixelSize(320, 240), grain: 3).jpeg(quality: 80) }
    }

    static func row(of visit: Visit) -> Int {
        Int(visit.path.filter(\.isNumber)) ?? 0
    }

    /// With the disk cache on, and empty unless it is named.
    func browse(_ options: [String] = [], cache: String = "\(Uptime.now)", as personality: Personality = .plain) throws
        -> TerminalSession
    {
        try TerminalSession(
            [Workspace.binary, list] + options, in: workspace, environment: ["XDG_CACHE_HOME": workspace.path(cache)],
            personality: personality)
    }

    /// How long `curl --parallel` takes over these rows, at inview's width.
    func curl(_ rows: some Sequence<Int>) throws -> Seconds {
        let lines = rows.map { "url = \"\(server.url("/\($0).jpg"))\"\noutput = \"\(workspace.path("curl/\($0)"))\"" }
        let options = ["-s", "--parallel", "--parallel-immediate", "--parallel-max", "6", "--create-dirs", "-K"]
        let command = ["curl"] + options + [try workspace.write("curl.txt", lines: lines)]
        let start = Uptime.now
        guard try workspace.run(command).status == 0 else { throw Failure("curl failed") }
        return Uptime.now - start
    }
}

extension TerminalSession {
    /// Presses a key as if it were held, and returns the time of the last press.
    @discardableResult
    func hold(_ key: String, times: Int) throws -> Seconds {
        let start = Uptime.now
        var last = start
        for press in 0..<times {
            Poll.wait(until: start + Seconds(press) * 0.033)
            last = Uptime.now
            try self.press(key)
        }
        return last
    }

    /// Waits until the rows from an index on are in view and so many of them are filtered.
    @discardableResult
    func waitForPictures(from first: Int, count: Int = Bench.rowsInView) throws -> Seconds {
        try wait("the screen is finished", patience: 120) { screen in
            screen.line(0).contains(" \(Format.count(first + 1))–") && screen.count(of: "●") > count
        }
    }
}
