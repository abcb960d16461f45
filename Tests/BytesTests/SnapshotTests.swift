import Catalog
import Demo
import Fixtures
import Harness
import Support
import Testing

@testable import Bytes

struct SnapshotTests {
    @Test func aSnapshotHasWhatHasArrivedWhileTheDownloadRunsAndAfterItIsCancelled() throws {
        let file = CacheEntryTests.gif + (0..<1_300_000).map { UInt8($0 % 251) }
        let server = try LoopbackServer { visit in
            var reply = Reply.file(file, tag: "1", for: visit)
            reply.fault = .stall(after: visit.headers["range"] == nil ? 1_200_000 : 0)
            return reply
        }
        let store = ByteStore(network: .direct, cache: nil)
        defer { store.stop() }
        let picture = PictureRef.web(server.url("/picture"))
        #expect(store.snapshot(of: picture) == nil)

        let listener = Listener(to: picture, in: store)
        try listener.wait(untilItHolds: 1_200_000)
        let snapshot = try #require(store.snapshot(of: picture))
        #expect(snapshot.bytes.elementsEqual(file.prefix(1_200_000)))
        #expect(snapshot.total == file.count)

        listener.subscription.cancel()
        #expect(store.snapshot(of: picture)?.bytes.count == 1_200_000)
    }

    @Test func bytesThatTheServerHasNotVouchedForAreLeftOut() throws {
        let server = try LoopbackServer { visit in
            if visit.headers["if-none-match"] != nil { return Reply(fault: .silence) }
            return Reply.file(CacheEntryTests.gif, tag: "1", for: visit, headers: ["Cache-Control": "no-cache"])
        }
        let workspace = try Workspace()
        let cache = CacheSettings(folder: CacheFolder(path: workspace.path("cache")), size: 1000)
        let picture = PictureRef.web(server.url("/picture"))
        let firstRun = ByteStore(network: .direct, cache: cache)
        _ = try Listener(to: picture, in: firstRun).payload()
        firstRun.stop()

        let secondRun = ByteStore(network: .direct, cache: cache)
        defer { secondRun.stop() }
        _ = Listener(to: picture, in: secondRun)
        try waitUntil("it asks whether they are good") { server.visits.last?.headers["if-none-match"] != nil }
        #expect(secondRun.snapshot(of: picture) == nil)
    }
}
