import Demo
import Foundation
import Harness
import Testing

@testable import Fixtures

/// What a teacher shows, in the smallest window that is promised.
struct ComparingPoliciesTests {
    @Test(arguments: ["i", ""])
    func theScoreboardKeepsEveryPolicyInView(firstKey: String) throws {
        let site = try TestSite()
        let session = try site.browse("demo", "--bandwidth", "100", "--filter-delay", "0", columns: 80, rows: 24)
        try session.wait(for: "● Lighthouse")
        try session.press(firstKey + "G")
        try session.wait(for: "–3,080 of")
        try session.press("pppp")
        try session.wait(for: "blocking   not scrolled", "keep       not scrolled", "flag       not scrolled")
        try session.wait("cancel has kept its score") { $0.lines.contains { $0.contains(/▸ cancel +3,07\d rows/) } }
    }

    @Test func aDownloadThatIsStoppedPartWayIsToldWithItsFlags() throws {
        let file = Array(TestSite.endlessReply.body.prefix(10_000))
        let site = try TestSite { _ in Reply(body: file, fault: .stall(after: 4600)) }
        let session = try site.browse(site.list(100), "--max-downloads", "7", columns: 80, rows: 24)
        // That is 4,600 bytes for each of seven rows.
        try session.wait(for: "32 KB")
        try session.press("iG")
        try session.wait(
            for: "┊ stopped at 46%", "download stopped at 46%", "now          true    false       true       true")
    }

    @Test func underFlagADownloadIsSeenToRunToItsEndAfterItsCancel() throws {
        let mayReply = DispatchSemaphore(value: 0)
        let site = try TestSite { visit in
            if TestSite.number(of: visit) == 1 { mayReply.wait() }
            return nil
        }
        let tracePath = site.workspace.path("trace.json")
        let session = try site.browse(
            site.list(100), "--policy", "flag", "--max-downloads", "1", "--trace", tracePath, columns: 80, rows: 24)
        try waitUntil("its download runs") { site.open == [1] }
        try session.press("iG")
        try session.wait(
            for: "last cancelled: row 1 ", "cancelled, runs on", "now          true    true        false      true")
        mayReply.signal()
        try session.wait(for: "download ran to its end all the same", "cancelled, ran to end")
        try session.quit()

        let trace = try JSONDecoder().decode(
            InspectorTests.Trace.self, from: Data(site.workspace.read("trace.json").utf8))
        let ends = trace.traceEvents.filter { $0.phase == "e" && $0.arguments?.row == 1 }
        #expect(ends.first { $0.name == "download" }?.arguments?.outcome == "finished")
        #expect(ends.first { $0.name == "filter" }?.arguments?.outcome == "cancelled")
    }
}

struct DemoFolderTests {
    @Test func aFoldersPicturesLoad() throws {
        let site = try TestSite()
        try site.workspace.write("heron.png", TestSite.picture(1))
        let session = try site.browse("demo", site.workspace.folder)
        try session.wait(for: "● heron.png")
    }
}
