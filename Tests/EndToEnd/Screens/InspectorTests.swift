import Demo
import Foundation
import Harness
import Testing

@testable import Fixtures

struct InspectorTests {
    /// As much of Chrome's trace format as is checked here.
    struct Trace: Decodable {
        struct Event: Decodable {
            struct Arguments: Decodable {
                let row: Int?
                let outcome: String?
            }

            enum CodingKeys: String, CodingKey {
                case phase = "ph"
                case arguments = "args"
                case name, id
            }

            let phase: String
            let name: String
            let id: Int?
            let arguments: Arguments?
        }

        let traceEvents: [Event]

        func operations(inPhase phase: String) -> [String] {
            let events = traceEvents.filter { $0.phase == phase }
            return events.map { "\($0.name) \(String(describing: $0.id))" }.sorted()
        }

        func outcomes(ofRow row: Int) -> [String] {
            traceEvents.compactMap(\.arguments).filter { $0.row == row }.compactMap(\.outcome)
        }
    }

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
            if TestSite.number(of: visit) <= 2 { mayReply.wait() }
            return nil
        }
        let session = try site.browse(site.list(100), "--policy", policy, "--max-downloads", "2")
        try waitUntil("two downloads run") { site.open.count == 2 }
        try session.press("G")
        try session.wait(for: "row 100.")
        mayReply.signal()
        mayReply.signal()
        try session.waitForPictures(89...100)
        let requestedOutOfView = site.requested.filter { $0 < 89 }
        #expect(site.hungUp.isEmpty)
        #expect(requestedOutOfView.sorted() == finished)
    }

    @Test func blockingReadsNoKeysWhileARowLoadsButCanBeInterrupted() throws {
        let site = try TestSite(link: TestSite.trickle) { visit in
            TestSite.number(of: visit) == 3 ? TestSite.endlessReply : nil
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

        try session.press(Keys.controlC)
        #expect(try session.finish().status == 130)
        #expect(session.isRestored)
        #expect(site.requested == [1, 2, 3])
    }

    @Test func switchingPolicyInTheDemoStartsAfresh() throws {
        let session = try TestSite().browse("demo", "--bandwidth", "20")
        // The legend has the glyph too, and one of the twelve rows fails.
        try session.wait("the screen is finished") { $0.count(of: "●") == 12 }
        try session.press("p")
        try session.wait("the rows are new again") { $0.shows("policy: flag") && $0.count(of: "●") == 1 }
    }

    @Test(arguments: ["q", Keys.controlC])
    func theTracePairsEveryOperation(key: String) throws {
        let site = try TestSite()
        let list = try site.workspace.write(
            "list", lines: [site.line(1), site.line(2, "empty"), site.line(3, "stall")])
        let session = try site.browse(list, "--trace", site.workspace.path("trace.json"))
        try session.wait(for: "● row 1.", "✗ row 2.")
        try session.press(key)
        try session.finish()

        let trace = try JSONDecoder().decode(Trace.self, from: Data(site.workspace.read("trace.json").utf8))
        let begun = trace.operations(inPhase: "b")
        #expect(begun == trace.operations(inPhase: "e"))
        #expect(begun.count >= 6)
        #expect(trace.outcomes(ofRow: 1).contains("finished"))
        #expect(trace.outcomes(ofRow: 2).contains("failed"))
        #expect(trace.outcomes(ofRow: 3).contains("cancelled"))
    }
}
