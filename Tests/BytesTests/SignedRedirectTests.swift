import Demo
import Fixtures
import Harness
import Support
import Testing

@testable import Bytes

/// A row's address redirects to another each time, and the program runs twice with one cache.
struct SignedRedirectTests {
    static let first = CacheEntryTests.gif
    static let second = CacheEntryTests.gif + [0]
    static let hash = "9e107d9d372bb6826bd81d3542a419d6"

    /// Returns what the second run got, and the requests that it made.
    func secondRun(
        targets: (String, String), tags: (String, String), secondFile: [UInt8]
    ) throws -> (bytes: [UInt8], visits: [Visit]) {
        let isFirstRun = Locked(true)
        let server = try LoopbackServer { visit in
            let isFirst = isFirstRun.current
            if visit.path == "/row" { return Reply(302, headers: ["Location": isFirst ? targets.0 : targets.1]) }
            return .file(isFirst ? Self.first : secondFile, tag: isFirst ? tags.0 : tags.1, for: visit)
        }
        let workspace = try Workspace()
        let folder = CacheFolder(path: workspace.path("cache"))
        func run() throws -> [UInt8] {
            let store = ByteStore(network: .direct, cache: CacheSettings(folder: folder, size: 1000))
            defer { store.stop() }
            let bytes = try Listener(to: .web(server.url("/row")), in: store).payload().bytes
            try waitUntil("it is on disk") { folder.entries().count == 1 }
            return bytes
        }
        _ = try run()
        isFirstRun.withLock { $0 = false }
        return (try run(), Array(server.visits.dropFirst(2)))
    }

    @Test(arguments: [("/1.gif?w=9&sig=", "v1"), ("/1.gif?X-Amz-Date=", "v1"), ("/blob?token=", hash)])
    func aPictureThatIsSignedAfreshIsOnlyRevalidated(target: String, tag: String) throws {
        let run = try secondRun(targets: (target + "a", target + "b"), tags: (tag, tag), secondFile: Self.first)
        #expect(run.bytes == Self.first)
        #expect(run.visits.map { $0.headers["if-none-match"] } == [nil, "\"\(tag)\""])
    }

    @Test func aChangeBehindASignatureIsNoticed() throws {
        let targets = ("/1.gif?sig=a", "/1.gif?sig=b")
        let run = try secondRun(targets: targets, tags: ("v1", "v2"), secondFile: Self.second)
        #expect(run.bytes == Self.second)
        #expect(run.visits.count == 2)
    }

    @Test(arguments: [
        ("/1.gif?sig=a", "/2.gif?sig=b"), ("/p.gif?id=1&sig=a", "/p.gif?id=2&sig=b"), ("/get?token=a", "/get?token=b"),
        ("/p.gif?file_token=a", "/p.gif?file_token=b"), ("/p.gif?token=a", "/p.gif?token=b"),
        ("/p.gif?exp=1&sig=a", "/p.gif?exp=2&sig=b"), ("/p.gif?shot-date=1", "/p.gif?shot-date=2"),
        ("/p.gif?sig=a", "/p.gif?file_token=b"),
    ])
    func anotherPictureWithTheSameTagIsFetchedAtNoExtraCost(first: String, second: String) throws {
        let run = try secondRun(targets: (first, second), tags: ("v1", "v1"), secondFile: Self.second)
        #expect(run.bytes == Self.second)
        #expect(run.visits.count == 2)
    }
}
