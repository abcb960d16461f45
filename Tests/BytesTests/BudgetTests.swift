import Catalog
import Demo
import Fixtures
import Harness
import Platform
import Support
import Testing

@testable import Bytes

struct ClaimsTests {
    var claims = Claims(budget: 100)

    var waiting: [Int] { (1...3).filter(claims.isWaiting) }

    @Test mutating func theOldestClaimAlwaysHasRoomAndAYoungerOneGivesWay() {
        claims.ask(for: 10, id: 1)
        claims.ask(for: 90, id: 2)
        claims.ask(for: 500, id: 1)
        claims.ask(for: 90, id: 2)
        #expect(waiting == [2])
    }

    @Test mutating func aClaimThatFitsPassesOneThatDoesNot() {
        claims.ask(for: 60, id: 1)
        claims.ask(for: 60, id: 2)
        claims.ask(for: 40, id: 3)
        #expect(waiting == [2])
    }

    @Test mutating func aLargeClaimIsNotStarvedBySmallerOnes() {
        claims.ask(for: 10, id: 1)
        claims.ask(for: 100, id: 2)
        claims.ask(for: 10, id: 3)
        claims.remove(1)
        claims.admitWaiting()
        #expect(waiting == [])
    }
}

struct ShareTests {
    let budget = ByteBudget(size: 256_000_000, concurrency: 6, threads: WorkerThreads(name: "test", limit: 1))

    @Test func aBodyOfUnknownLengthClaimsInLongSteps() {
        let share = budget.makeShare()
        #expect(share.claim(having: 4_000_000, of: nil, at: 0) == .small)
        #expect(share.claim(having: 5_000_000, of: nil, at: 0) == .granted(10_000_000))
        #expect(share.claim(having: 9_000_000, of: nil, at: 0) == .granted(10_000_000))
        #expect(share.claim(having: 33_000_000, of: nil, at: 0) == .granted(200_000_000))
    }

    @Test func aBodyThatDripsKeepsOnlyTheRoomThatItFills() {
        let dripping = budget.makeShare()
        let other = budget.makeShare()
        #expect(dripping.claim(having: 5_000_000, of: 200_000_000, at: 0) == .granted(200_000_000))
        #expect(other.claim(having: 5_000_000, of: 200_000_000, at: 0) == .refused)
        #expect(dripping.claim(having: 5_000_100, of: 200_000_000, at: 3) == .granted(5_000_100))
        #expect(other.claim(having: 5_000_000, of: 200_000_000, at: 1) == .granted(200_000_000))
        #expect(dripping.claim(having: 9_000_000, of: 200_000_000, at: 6) == .granted(200_000_000))
    }
}

/// The budget has room for one large picture, and not for two.
final class BudgetTests {
    static let large = CacheEntryTests.gif + [UInt8](repeating: 0, count: 6_000_000)

    let store = ByteStore(network: .direct, cache: nil, budgetSize: 10_000_000)
    let workspace: Workspace
    let server: LoopbackServer

    init() throws {
        workspace = try Workspace()
        server = try LoopbackServer { visit in
            switch visit.path {
            case "/small": Reply(body: CacheEntryTests.gif)
            case "/stalls": Reply(body: Self.large, fault: .stall(after: 5_000_000))
            case "/no-length": Reply(headers: ["Content-Length": ""], body: Self.large, fault: .close(after: .max))
            default: .file(Self.large, tag: "1", for: visit)
            }
        }
    }

    deinit {
        store.stop()
    }

    func picture(_ name: String) throws -> PictureRef {
        name == "file" ? .file(try workspace.write("large.gif", Self.large)) : .web(server.url("/" + name))
    }

    func fillTheBudget() throws -> Listener {
        let first = Listener(to: try picture("stalls"), in: store)
        try first.wait(untilItHolds: 5_000_000)
        return first
    }

    func waitingListener(to name: String) throws -> Listener {
        let listener = Listener(to: try picture(name), in: store)
        try waitUntil("it waits") { listener.reports.current.last?.holdUp == "waiting for larger pictures" }
        return listener
    }

    @Test(arguments: ["ranges", "no-length", "file"]) func aLargePictureWaitsItsTurnAndArrivesWhole(name: String) throws
    {
        let first = try fillTheBudget()
        let second = try waitingListener(to: name)
        #expect(try Listener(to: picture("small"), in: store).payload().bytes == CacheEntryTests.gif)
        #expect(second.results.current.isEmpty)
        first.subscription.cancel()
        #expect(try second.payload().bytes.elementsEqual(Self.large))
    }

    @Test func aDownloadThatWaitedGoesOnFromItsBytes() throws {
        let first = try fillTheBudget()
        let second = try waitingListener(to: "ranges")
        first.subscription.cancel()
        _ = try second.payload()
        #expect(second.reports.current.last?.received == 6_000_042)
    }

    @Test(arguments: ["ranges", "file"]) func onePictureThatWaitsCanBeCancelled(name: String) throws {
        _ = try fillTheBudget()
        let second = try waitingListener(to: name)
        second.subscription.cancel()
        #expect(throws: CancellationError.self) { try second.payload() }
    }

    @Test(arguments: ["ranges", "file"]) func bytesCountUntilTheirReaderLetsGo(name: String) throws {
        let first = Listener(to: try picture(name), in: store)
        _ = try first.payload()
        let second = try waitingListener(to: "other")
        first.results.withLock { $0 = [] }
        #expect(try second.payload().bytes.count == 6_000_042)
    }
}
