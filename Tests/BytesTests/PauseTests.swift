import Demo
import Fixtures
import Harness
import Networking
import Support
import Testing

@testable import Bytes

/// A large picture whose address works only once, while another has all the room.
final class PauseTests {
    let server: LoopbackServer

    init() throws {
        let seen = Locked<Set<String>>([])
        server = try LoopbackServer { visit in
            guard seen.withLock({ $0.insert(visit.path).inserted }) else { return Reply(403) }
            var reply = Reply(body: BudgetTests.large)
            switch visit.path {
            case "/stalls":
                reply.headers["Content-Length"] = "59000000"
                reply.fault = .stall(after: 5_000_000)
            case "/silent": reply.fault = .silence
            case "/tagged": reply.headers["ETag"] = "\"1\""
            case "/no-length":
                reply.headers["Content-Length"] = ""
                reply.fault = .close(after: .max)
            default: break
            }
            return reply
        }
    }

    func waitingListener(to path: String, in store: ByteStore) throws -> Listener {
        let listener = Listener(to: .web(server.url(path)), in: store)
        try waitUntil("it waits") { listener.reports.current.last?.holdUp == "waiting for larger pictures" }
        return listener
    }

    func bytesAfterWaiting(at path: String, budgetSize: Int) throws -> [UInt8] {
        let store = ByteStore(network: .direct, cache: nil, budgetSize: budgetSize)
        defer { store.stop() }
        let first = Listener(to: .web(server.url("/stalls")), in: store)
        try first.wait(untilItHolds: 5_000_000)
        let second = try waitingListener(to: path, in: store)
        first.subscription.cancel()
        return try second.payload().bytes
    }

    @Test(arguments: ["/plain", "/tagged", "/no-length"]) func itIsPausedAndArrivesWhole(path: String) throws {
        #expect(try bytesAfterWaiting(at: path, budgetSize: 60_000_000).elementsEqual(BudgetTests.large))
    }

    @Test func whereItHadToBeHungUpTheFailureSaysSo() {
        let words = "HTTP 403, on asking again after inview hung up to save memory; try --max-downloads 1"
        #expect(throws: Failure(words)) { try self.bytesAfterWaiting(at: "/plain", budgetSize: 10_000_000) }
    }

    @Test func withOneDownloadAtATimeAPausedOneKeepsItsPlace() throws {
        var network = NetworkSettings.direct
        network.concurrency = 1
        let store = ByteStore(network: network, cache: nil, budgetSize: 60_000_000)
        defer { store.stop() }
        let first = Listener(to: .web(server.url("/stalls")), in: store)
        try first.wait(untilItHolds: 5_000_000)
        let second = Listener(to: .web(server.url("/plain")), in: store)
        try waitUntil("it is large") { second.reports.current.contains { $0.held > 4_000_000 } }
        first.subscription.cancel()
        #expect(try second.payload().bytes.count == 6_000_042)
        #expect(!second.reports.current.contains { $0.holdUp == "waiting for larger pictures" })
    }

    @Test func aPauseIsNotSilence() throws {
        var network = NetworkSettings.direct
        network.timeout = 1
        let store = ByteStore(network: network, cache: nil, budgetSize: 60_000_000)
        defer { store.stop() }
        let workspace = try Workspace()
        let file = try workspace.write("large.gif", BudgetTests.large + [UInt8](repeating: 0, count: 53_000_000))
        let first = Listener(to: .file(file), in: store)
        _ = try first.payload()
        let paused = try waitingListener(to: "/plain", in: store)
        let silent = Listener(to: .web(server.url("/silent")), in: store)
        #expect(throws: Failure("timed out after 1 s of silence")) { try silent.payload() }
        #expect(paused.reports.current.last?.holdUp == "waiting for larger pictures")
        first.results.withLock { $0 = [] }
        #expect(try paused.payload().bytes.count == 6_000_042)
    }
}
