import Catalog
import Demo
import Fixtures
import Harness
import Imaging
import Support
import Testing

@testable import Bytes

final class WebBytesTests {
    let store = ByteStore(network: .direct, cache: nil)

    deinit {
        store.stop()
    }

    /// Serves "abcdef", with this fault in any reply that is not a range.
    static func server(fault: Reply.Fault? = nil) throws -> LoopbackServer {
        try LoopbackServer { visit in
            var reply = Reply.file(Array("abcdef".utf8), tag: "1", for: visit)
            if visit.headers["range"] == nil { reply.fault = fault }
            return reply
        }
    }

    func listen(to server: LoopbackServer, portion: Portion = .whole) -> Listener {
        Listener(to: server.picture, portion: portion, in: store)
    }

    @Test func subscribersShareOneTransferAndOnlyOneCountsItsBytes() throws {
        let isOpen = Locked(false)
        let server = try LoopbackServer { _ in
            try? waitUntil("both have subscribed") { isOpen.current }
            return Reply(body: Array("abcdef".utf8))
        }
        let first = listen(to: server)
        let second = listen(to: server)
        isOpen.withLock { $0 = true }
        #expect(try first.text() == "abcdef")
        #expect(try second.text() == "abcdef")
        #expect(server.visits.count == 1)
        #expect(first.reports.current.last?.received == 6)
        #expect(second.reports.current.last?.received == 0)
    }

    @Test func onlyTheLastSubscriberToLeaveHangsUp() throws {
        let server = try Self.server(fault: .stall(after: 3))
        let first = listen(to: server)
        let second = listen(to: server)
        try first.wait(untilItHolds: 3)
        first.subscription.cancel()
        #expect(throws: CancellationError.self) { try first.payload() }
        try waitUntil("the transfer goes on") { second.reports.current.last?.holdUp == "no answer yet" }
        #expect(server.visits.map(\.isOpen) == [true])
        second.subscription.cancel()
        try waitUntil("it hangs up") { server.visits[0].hungUp != nil }
    }

    @Test func aSecondCancelDoesNothingEvenToALaterSubscriber() throws {
        let server = try LoopbackServer { _ in Reply(fault: .silence) }
        let first = listen(to: server)
        first.subscription.cancel()
        let later = listen(to: server)
        first.subscription.cancel()
        #expect(first.results.current.count == 1)
        #expect(later.results.current.isEmpty)
    }

    @Test func whoeverComesNextGoesOnFromTheBytesThatAreHere() throws {
        let server = try Self.server(fault: .stall(after: 3))
        let first = listen(to: server)
        try first.wait(untilItHolds: 3)
        store.hangUpAll()
        #expect(throws: CancellationError.self) { try first.payload() }
        #expect(store.held(server.picture, portion: .whole) == nil)
        #expect(try listen(to: server).text() == "abcdef")
        #expect(server.visits.map { $0.headers["range"] } == [nil, "bytes=3-"])
    }

    @Test func aRetryResumes() throws {
        let server = try Self.server(fault: .close(after: 3))
        let listener = listen(to: server)
        #expect(try listener.text() == "abcdef")
        #expect(server.visits.map { $0.headers["range"] } == [nil, "bytes=3-"])
        #expect(listener.reports.current.last?.received == 6)
    }

    @Test func aRetryThatHasToWaitSaysWhy() throws {
        let server = try Self.server(fault: .close(after: 0))
        defer { withExtendedLifetime(server) {} }
        let listener = listen(to: server)
        try waitUntil("it waits") {
            listener.reports.current.contains { $0.holdUp == "the reply was cut off; trying again in 250 ms" }
        }
    }

    @Test func bytesAreHeldUntilTheyAreForgotten() throws {
        let server = try Self.server()
        _ = try listen(to: server).payload()
        #expect(store.held(server.picture, portion: .whole)?.bytes == Array("abcdef".utf8))
        _ = try listen(to: server).payload()
        #expect(server.visits.count == 1)
        store.forget(server.picture)
        _ = try listen(to: server).payload()
        #expect(server.visits.count == 2)
        store.forgetAll()
        #expect(store.held(server.picture, portion: .whole) == nil)
    }

    @Test func aThumbnailHangsUpOnceItHasEnough() throws {
        let photo = try Landscape(1).bitmap(size: PixelSize(320, 240)).jpeg(progressive: true)
        let server = try LoopbackServer { _ in
            Reply(headers: ["Content-Length": "900000"], body: photo, fault: .stall(after: photo.count * 3 / 4))
        }
        let payload = try listen(to: server, portion: .fitting(PixelSize(16, 16))).payload()
        #expect(!payload.isWhole)
        try waitUntil("it hangs up") { server.visits[0].hungUp != nil }
    }

    @Test func aFailureGivesItsReason() throws {
        let server = try LoopbackServer { _ in Reply(404) }
        #expect(throws: Failure("HTTP 404 Not Found")) { try listen(to: server).payload() }
        #expect(throws: Failure("not a valid address")) { try Listener(to: .web("http://"), in: store).payload() }
    }

    @Test(arguments: [("max-age=600", [nil]), ("no-cache", [nil, "\"1\""])] as [(String, [String?])])
    func theNextRunFindsThePictureOnDisk(control: String, conditions: [String?]) throws {
        let server = try LoopbackServer { visit in
            Reply.file(CacheEntryTests.gif, tag: "1", for: visit, headers: ["Cache-Control": control])
        }
        let workspace = try Workspace()
        let folder = CacheFolder(path: workspace.path("cache"))
        for _ in 1...2 {
            let run = ByteStore(network: .direct, cache: CacheSettings(folder: folder, size: 1000))
            defer { run.stop() }
            #expect(try Listener(to: server.picture, in: run).payload().bytes == CacheEntryTests.gif)
            try waitUntil("it is on disk") { folder.entries().count == 1 }
        }
        #expect(server.visits.map { $0.headers["if-none-match"] } == conditions)
    }
}

extension LoopbackServer {
    fileprivate var picture: PictureRef { .web(url("/picture")) }
}
