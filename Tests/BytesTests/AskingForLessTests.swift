import Catalog
import Demo
import Fixtures
import Harness
import Imaging
import Support
import Testing

@testable import Bytes
@testable import Networking

/// What a server is asked for once it has sent a first file, and what becomes of a part whose row has left.
final class AskingForLessTests {
    static let thumbnail = Portion.fitting(PixelSize(24, 18))
    static let preview = Portion.fitting(PixelSize(640, 480))
    static let bitmap = Landscape(1).bitmap(size: PixelSize(640, 480), grain: 7)
    /// Its decoder stops before the padding, which makes it longer than any part that follows a thumbnail.
    static let progressive = (try? bitmap.jpeg(progressive: true) + (0..<900_000).map { UInt8($0 % 251) }) ?? []
    static let baseline = (try? bitmap.jpeg(quality: 95)) ?? []

    var store = ByteStore(network: .direct, cache: nil)

    deinit {
        store.stop()
    }

    func moveFarAway() {
        var settings = NetworkSettings.direct
        settings.assumedDistance = Distance(handshake: 1000)
        store = ByteStore(network: settings, cache: nil)
    }

    /// A server from which one thumbnail has been fetched.
    func knownServer(
        of file: [UInt8] = progressive, change: @escaping @Sendable (inout Reply, Visit) -> Void = { _, _ in }
    ) throws -> LoopbackServer {
        let server = try LoopbackServer { visit in
            var reply = Reply.file(file, tag: "1", for: visit)
            change(&reply, visit)
            return reply
        }
        _ = try listen(to: server, "/first").payload()
        return server
    }

    func listen(to server: LoopbackServer, _ path: String = "/next", portion: Portion = thumbnail) -> Listener {
        Listener(to: .web(server.url(path)), portion: portion, in: store)
    }

    func ranges(at server: LoopbackServer) -> [String?] {
        server.visits.filter { $0.path == "/next" }.map { $0.headers["range"] }
    }

    @Test func aProgressiveFileIsAskedForItsFirstPassAndNobodyHangsUp() throws {
        let server = try knownServer()
        let payload = try listen(to: server).payload()
        #expect(payload.covers(Self.thumbnail))
        #expect(payload.bytes.count < 14_000)
        #expect(ranges(at: server) == ["bytes=0-\(payload.bytes.count - 1)"])
        try waitUntil("the reply is complete") { server.visits.last?.completed != nil }
    }

    @Test func aBaselineFileTakesOnePlainRequest() throws {
        let server = try knownServer(of: Self.baseline)
        #expect(try listen(to: server).payload().bytes == Self.baseline)
        #expect(ranges(at: server) == [nil])
    }

    @Test func aSaveOrATeachingPolicyAsksForTheWhole() throws {
        let server = try knownServer()
        #expect(try listen(to: server, portion: .whole).payload().bytes == Self.progressive)
        #expect(ranges(at: server) == [nil])
    }

    @Test(arguments: [true, false])
    func aBaselineFileAmongProgressiveOnesArrivesWhole(hasTag: Bool) throws {
        let server = try knownServer { reply, visit in
            if visit.path == "/next" { reply = .file(Self.baseline, tag: "2", for: visit) }
            if !hasTag { reply.headers["ETag"] = nil }
        }
        #expect(try listen(to: server).payload().bytes == Self.baseline)
        #expect(ranges(at: server).count == 2)
    }

    @Test(arguments: [Reply.Fault.stall(after: 9000), .close(after: 9000)])
    func aPartThatStopsAfterEnoughHasArrivedStillGivesItsPicture(fault: Reply.Fault) throws {
        let large = try Landscape(1).bitmap(size: PixelSize(1600, 1200)).jpeg(progressive: true)
        let server = try knownServer { reply, visit in
            if visit.path == "/first" { reply = .file(large + Self.baseline, tag: "2", for: visit) }
            if visit.path == "/next" { reply.fault = fault }
        }
        #expect(try listen(to: server).payload().bytes.count == 9000)
        #expect(ranges(at: server).count == 1)
    }

    @Test(arguments: [true, false])
    func anAddressThatWorksOnlyOnceIsTheLastOfItsHostToBeDivided(hasTag: Bool) throws {
        let used = Locked<Set<String>>([])
        let server = try knownServer { reply, visit in
            let isFirstUse = used.withLock { $0.insert(visit.path).inserted }
            if visit.path != "/first" { reply = isFirstUse ? .file(Self.baseline, tag: "2", for: visit) : Reply(403) }
            if !hasTag { reply.headers["ETag"] = nil }
        }
        #expect(throws: Failure("HTTP 403, on asking for more than its first part; it may work only once")) {
            try listen(to: server, "/lost").payload()
        }
        #expect(try listen(to: server).payload().bytes == Self.baseline)
    }

    @Test(arguments: [Reply(500), Reply(416), Reply(fault: .close(after: 0))])
    func aServerThatChokesOnRangesGivesItsPicturesAndIsSoonSparedThem(choke: Reply) throws {
        let server = try knownServer { reply, visit in
            if visit.headers["range"] != nil { reply = choke }
        }
        for number in 1...4 {
            #expect(try listen(to: server, "/\(number)").payload().covers(Self.thumbnail))
        }
        _ = try listen(to: server).payload()
        #expect(ranges(at: server) == [nil])
    }

    @Test func aFarServersLongFileComesInPartsWithNoByteTwice() throws {
        moveFarAway()
        let server = try knownServer()
        let start = try listen(to: server).payload().bytes.count
        let large = listen(to: server, portion: Self.preview)
        #expect(try large.payload().bytes == Self.progressive)
        #expect(ranges(at: server)[1] == "bytes=\(start)-\(start + 255_999)")
        #expect(large.reports.current.last?.received == Self.progressive.count - start)
    }

    @Test func theNextPartIsAskedForBeforeThisOneEnds() throws {
        moveFarAway()
        let server = try knownServer { reply, visit in
            if visit.headers["if-range"] != nil { reply.fault = .stall(after: 100) }
        }
        let start = try listen(to: server).payload().bytes.count
        let large = listen(to: server, portion: Self.preview)
        try waitUntil("two parts are asked for") { ranges(at: server).count == 3 }
        #expect(ranges(at: server)[2] == "bytes=\(start + 256_000)-\(start + 511_999)")
        #expect(large.results.current.isEmpty)
        store.hangUpAll()
        try waitUntil("both are hung up") { !server.visits.contains(where: \.isOpen) }
    }

    /// The reply drips, and so is never hung up on for its silence.
    @Test(arguments: [false, true])
    func aNearServersPartIsHungUpOnAndSoIsAFarOneThatSendsTheWhole(isFar: Bool) throws {
        if isFar { moveFarAway() }
        let server = try LoopbackServer(link: Link(bitsPerSecond: 4000, latency: 0)) { visit in
            if visit.path == "/first" { return Reply(body: Self.progressive, skipsLink: true) }
            return isFar ? Reply(body: Self.progressive) : .file(Self.progressive, tag: "1", for: visit)
        }
        _ = try listen(to: server, "/first").payload()
        let listener = listen(to: server)
        try waitUntil("the request has arrived") { server.visits.count == 2 }
        listener.subscription.cancel()
        try waitUntil("it hangs up") { server.visits.last?.hungUp != nil }
        #expect(ranges(at: server).first??.hasPrefix("bytes=0-") == true)
    }

    @Test func aFarServersPartLandsAndIsKeptAndCounted() throws {
        moveFarAway()
        let arrivals = Locked(0)
        let hasLeft = Locked(false)
        let server = try knownServer { _, visit in
            guard visit.path == "/next" else { return }
            arrivals.withLock { $0 += 1 }
            try? waitUntil("the row has left") { hasLeft.current }
        }
        let listener = listen(to: server)
        try waitUntil("the request has arrived") { arrivals.current == 1 }
        listener.subscription.cancel()
        #expect(throws: CancellationError.self) { try listener.payload() }
        hasLeft.withLock { $0 = true }
        let picture = PictureRef.web(server.url("/next"))
        try waitUntil("the part is held") { store.held(picture, portion: Self.thumbnail) != nil }
        #expect(store.landedByteCount == store.held(picture, portion: Self.thumbnail)?.bytes.count)
        #expect(arrivals.current == 1)
    }
}
