import Demo
import Foundation
import Harness
import Testing

@testable import Fixtures

struct InspectorTests {
    @Test func itShowsQueuesFlagsAndCancelsAndStandsStillWhenFrozen() throws {
        let site = try TestSite.trickling()
        let session = try site.browse(site.list(100), "--max-downloads", "2", "--settle", "0", columns: 80, rows: 24)
        try session.wait(for: "row 1.")
        try session.press("i" + TerminalSession.pageDown + TerminalSession.pageDown)
        try session.wait(
            for: "downloads 2 running, 3 waiting", "filters 0 running, 5 waiting", "isExecuting", "its download")
        try session.press("z" + TerminalSession.pageDown)
        try session.wait(for: "frozen", "row 20.")
        #expect(!session.text.contains("row 15 left"))
        try session.press("z")
        try session.wait(for: "row 15 left the view: download cancelled before it started", "cancelled, gone")
    }

    @Test(arguments: [("keep", Array(1...12)), ("flag", [1, 2])])
    func withoutRealCancellingTransfersRunToTheEnd(policy: String, finished: [Int]) throws {
        let mayReply = DispatchSemaphore(value: 0)
        let site = try TestSite { visit in
            if TestSite.number(of: visit) <= 2, visit.path.hasPrefix("/ok") { mayReply.wait() }
            return nil
        }
        let session = try site.browse(site.list(100), "--policy", policy, "--max-downloads", "2")
        try waitUntil("two downloads run") { site.open.count == 2 }
        try session.press("G")
        try session.wait(for: "row 100.")
        for _ in 1...2 { mayReply.signal() }
        try session.waitForPictures(89...100)
        #expect(site.hungUp.isEmpty && site.requested.filter { $0 < 89 }.sorted() == finished)
    }

    @Test func blockingReadsNoKeysWhileARowLoadsButCanBeInterrupted() throws {
        let site = try TestSite(link: Link(bitsPerSecond: 80_000, latency: 0)) { visit in
            guard TestSite.number(of: visit) == 3 else { return nil }
            return Reply(body: [UInt8](repeating: 0, count: 2_000_000))
        }
        let session = try site.browse(site.list(100), "--policy", "blocking")
        try waitUntil("row 3 is the one that loads") { site.open == [3] }
        try session.press("q")
        // Each piece that arrives wakes the screen's thread, so it has had many chances to read the key.
        let sentAtKey = site.server.bytesSent
        try waitUntil("much more has arrived, or never will") {
            site.server.bytesSent > sentAtKey + 5000 || site.open.isEmpty
        }
        try #require(site.open == [3], "the key was read, and it quit")

        try session.press("\u{3}")
        #expect(try session.finish().status == 130)
        #expect(session.isRestored)
        #expect(site.requested == [1, 2, 3])
    }

    @Test func switchingPolicyInTheDemoStartsAfresh() throws {
        let session = try TestSite().browse("demo", "--bandwidth", "20")
        try session.wait("the screen is finished") { $0.count(of: "●") == 12 }
        try session.press("p")
        try session.wait("the rows are new again") { $0.shows("policy: flag") && $0.count(of: "●") == 1 }
    }

    @Test(arguments: ["q", "\u{3}"]) func theTracePairsEveryOperation(key: String) throws {
        let site = try TestSite()
        let list = try site.list(3) { ["ok", "empty", "stall"][$0 - 1] }
        let session = try site.browse(list, "--trace", site.workspace.path("trace.json"))
        try session.wait(for: "● row 1.", "✗ row 2.")
        try session.press(key)
        try session.finish()
        let trace =
            try JSONSerialization.jsonObject(with: Data(site.workspace.read("trace.json").utf8))
            as? [String: [[String: Any]]]
        let events = try #require(trace?["traceEvents"])
        func names(_ phase: String) -> [String] {
            events.filter { $0["ph"] as? String == phase }.map { "\($0["name"] ?? "") \($0["id"] ?? "")" }.sorted()
        }
        #expect(names("b") == names("e") && names("b").count >= 6)
        let outcomes = events.compactMap {
            ($0["args"] as? [String: Any]).map { "\($0["row"] ?? "") \($0["outcome"] ?? "")" }
        }
        #expect(Set(outcomes).isSuperset(of: ["1 finished", "2 failed", "3 cancelled"]))
    }
}
