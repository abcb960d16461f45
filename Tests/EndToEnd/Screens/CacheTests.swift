import Demo
import Harness
import Imaging
import Platform
import Support
import Testing

@testable import Fixtures

struct CacheTests {
    /// It gives the same picture for every address, with this `Cache-Control`.
    static func site(_ control: String, picture: Locked<Int> = Locked(1)) throws -> TestSite {
        try TestSite { visit in
            let number = picture.current
            return .file(TestSite.picture(number), tag: "\(number)", for: visit, headers: ["Cache-Control": control])
        }
    }

    /// One whole run, on a list of one row. Returns the requests that it made.
    @discardableResult
    func run(_ site: TestSite, shows picture: Int = 1, row: Int = 1, _ options: [String] = []) throws -> [Visit] {
        let earlierVisits = site.server.visits.count
        let list = try site.workspace.write("list", lines: [site.url(row)])
        let session = try TerminalSession([Workspace.binary, list] + options, in: site.workspace)
        try session.wait("it shows picture \(picture)") {
            $0.shows(picture: picture, x: Emulator.thumbnailColumn, y: 1)
        }
        try session.quit()
        return Array(site.server.visits.dropFirst(earlierVisits))
    }

    /// The paths of the cache's entries.
    func files(_ site: TestSite) -> [String] {
        let folder = site.workspace.path(".cache/inview/pictures")
        guard let entries = try? Files.entries(of: folder) else { return [] }
        return entries.map { Files.join(folder, $0.name) }
    }

    @Test func aFreshPictureNeedsNoRequestAndIsPrivate() throws {
        let site = try Self.site("max-age=600")
        #expect(try run(site).count == 1)
        #expect(try run(site).count == 0)
        #expect(try run(site, ["--no-cache"]).count == 1)
        #expect(try run(site, ["-H", "A: b", "--header-host", "*"]).count == 1)

        #expect(try files(site).map { try FileStatus(path: $0).permissions } == [0o600, 0o600])
        #expect(try site.workspace.inview(["cache", "info"]).lines.contains("pictures\t2"))
        #expect(try site.workspace.inview(["cache", "clear"]).status == 0)
        #expect(files(site).isEmpty)
    }

    @Test func aStalePictureIsRevalidatedAndAChangeIsNoticed() throws {
        let picture = Locked(1)
        let site = try Self.site("no-cache", picture: picture)
        try run(site)
        #expect(try run(site).map { $0.headers["if-none-match"] } == [#""1""#])
        picture.withLock { $0 = 2 }
        #expect(try run(site, shows: 2).count == 1)
    }

    @Test func whatMayNotBeStoredIsNot() throws {
        let site = try Self.site("no-store, max-age=600")
        try run(site)
        #expect(files(site).isEmpty)
    }

    @Test func whatIsNoPictureIsNotKept() throws {
        let page = Array("<html>Sign in".utf8)
        let halfAPicture = Array(TestSite.picture(1).prefix(60))
        let site = try TestSite { visit in
            let body = TestSite.number(of: visit) == 1 ? page : halfAPicture
            return Reply(headers: ["Cache-Control": "max-age=600"], body: body)
        }
        let session = try site.browse(site.list(2))
        try session.wait(for: "HTML page", "cut off")
        try session.quit()
        #expect(files(site).isEmpty)
    }

    @Test func aDamagedEntryOnlyCostsARequest() throws {
        let site = try Self.site("max-age=600")
        try run(site)
        let entry = try #require(files(site).first)
        var bytes = try Files.read(entry)
        let placeInPicture = bytes.count - 30
        bytes[placeInPicture] ^= 1
        try site.workspace.write(".cache/inview/pictures/" + Files.name(of: entry), bytes)
        #expect(try run(site).count == 1)
    }

    @Test func anUnwritableCacheOnlyCostsARequestInEachRun() throws {
        let site = try Self.site("max-age=600")
        // A file stands where the folder should be.
        try site.workspace.write(".cache", [])
        #expect(try run(site).count == 1)
        #expect(try run(site).count == 1)
    }

    @Test func theEntryUsedLongestAgoGoesFirst() throws {
        let site = try Self.site("max-age=600")
        try run(site, row: 1)
        let entrySize = try FileStatus(path: #require(files(site).first)).size
        let roomForTwo = ["--cache-size", "\(Double(entrySize) * 2.6 / 1000)k"]
        #expect(try run(site, row: 2, roomForTwo).count == 1)
        #expect(try run(site, row: 1, roomForTwo).count == 0)
        #expect(try run(site, row: 3, roomForTwo).count == 1)
        #expect(try run(site, row: 1, roomForTwo).count == 0)
        #expect(try run(site, row: 2, roomForTwo).count == 1)
    }

    @Test func aCachedStartIsNeverTakenForTheWhole() throws {
        let bytes = try LargePhoto.usual.jpeg(progressive: true)
        let site = try TestSite(link: LargePhoto.link) { visit in
            .file(bytes, tag: "1", for: visit, headers: ["Cache-Control": "max-age=600"])
        }
        for _ in 1...2 {
            let session = try site.browse(site.list(1), columns: 100)
            try session.wait(for: "● row 1.")
            try session.quit()
        }
        #expect(site.requested == [1])
        #expect(site.hungUp == [1], "only the start was fetched")

        #expect(try site.save([site.url(1)]).status == 0)
        #expect(site.requested == [1, 1])
        #expect(try Files.read(site.workspace.path("out/1.jpg")) == bytes)
    }
}
