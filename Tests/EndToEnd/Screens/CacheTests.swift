import Demo
import Foundation
import Harness
import Platform
import Support
import Testing

@testable import Fixtures

struct CacheTests {
    static func site(_ control: String, picture: Locked<Int> = Locked(1)) throws -> TestSite {
        try TestSite {
            .file(
                TestSite.picture(picture.current), tag: "\(picture.current)", for: $0,
                headers: ["Cache-Control": control])
        }
    }

    /// One whole run. Returns the requests that it made.
    @discardableResult
    func run(_ site: TestSite, shows picture: Int = 1, row: Int = 1, _ options: [String] = []) throws -> [Visit] {
        let before = site.server.visits.count
        let session = try TerminalSession(
            [Workspace.binary, site.workspace.write("list", lines: [site.url(row)])] + options, in: site.workspace)
        try session.wait("it shows picture \(picture)") { $0.shows(picture: picture, x: 3, y: 1) }
        try session.quit()
        return Array(site.server.visits.dropFirst(before))
    }

    func files(_ site: TestSite) -> [String] {
        let folder = site.workspace.path(".cache/inview/pictures")
        return ((try? Files.entries(of: folder)) ?? []).map { Files.join(folder, $0.name) }
    }

    @Test func aFreshPictureNeedsNoRequestAndIsPrivate() throws {
        let site = try Self.site("max-age=600")
        #expect(
            try [run(site), run(site), run(site, ["--no-cache"]), run(site, ["-H", "A: b", "--header-host", "*"])].map(
                \.count) == [1, 0, 1, 1])
        #expect(try files(site).map { try FileStatus(path: $0).permissions } == [0o600, 0o600])
        #expect(try site.workspace.inview(["cache", "info"]).lines.contains("pictures\t2"))
        #expect(try site.workspace.inview(["cache", "clear"]).status == 0 && files(site).isEmpty)
    }

    @Test func aStalePictureIsRevalidatedAndAChangeIsNoticed() throws {
        let picture = Locked(1)
        let site = try Self.site("no-cache", picture: picture)
        try run(site)
        #expect(try run(site).map { $0.headers["if-none-match"] } == ["\"1\""])
        picture.withLock { $0 = 2 }
        #expect(try run(site, shows: 2).count == 1)
    }

    @Test func whatMayNotOrShouldNotBeKeptIsNot() throws {
        let secret = try Self.site("no-store, max-age=600")
        try run(secret)
        #expect(files(secret).isEmpty)
        let bodies = [Array("<html>Sign in".utf8), Array(TestSite.picture(1).prefix(60))]
        let broken = try TestSite {
            Reply(headers: ["Cache-Control": "max-age=600"], body: bodies[TestSite.number(of: $0) - 1])
        }
        let session = try broken.browse(broken.list(2))
        try session.wait(for: "HTML page", "cut off")
        try session.quit()
        #expect(files(broken).isEmpty)
    }

    @Test func aDamagedOrUnwritableCacheOnlyCostsARequest() throws {
        let site = try Self.site("max-age=600")
        try run(site)
        var bytes = try Files.read(#require(files(site).first))
        bytes[bytes.count - 30] ^= 1
        try Descriptor(path: files(site)[0], flags: O_WRONLY).write(bytes)
        #expect(try run(site).count == 1)
        let blocked = try Self.site("max-age=600")
        try blocked.workspace.write(".cache", [])
        #expect(try run(blocked).count == 1)
        #expect(try run(blocked).count == 1)
    }

    @Test func theEntryUsedLongestAgoGoesFirst() throws {
        let site = try Self.site("max-age=600")
        try run(site)
        let limit = ["--cache-size", "\(Double(try FileStatus(path: #require(files(site).first)).size) * 2.6 / 1000)k"]
        #expect(try [2, 1, 3, 1, 2].map { try run(site, row: $0, limit).count } == [1, 0, 1, 0, 1])
    }

    @Test func aCachedStartIsNeverTakenForTheWhole() throws {
        let bytes = try EconomyTests.photo(1, progressive: true)
        let site = try TestSite(link: EconomyTests.slow) {
            .file(bytes, tag: "1", for: $0, headers: ["Cache-Control": "max-age=600"])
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
