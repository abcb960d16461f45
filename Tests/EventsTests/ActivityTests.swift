import Bytes
import Events
import Foundation
import Harness
import Testing

struct ActivityTests {
    static let attempt = RowAttempt(number: 1, row: 4)

    /// Up to a download that has 250 of its 1,000 bytes.
    static var beginning: [OperationEvent.Kind] {
        var progress = DownloadProgress()
        progress.received = 250
        progress.held = 250
        progress.total = 1000
        return [
            .operation(attempt, .download, .enqueued), .operation(attempt, .filter, .enqueued),
            .operation(attempt, .download, .started), .operation(attempt, .download, .progressed(progress)),
        ]
    }

    /// The events come a second apart.
    func activity(after kinds: [OperationEvent.Kind]) -> Activity {
        var activity = Activity()
        for (second, kind) in kinds.enumerated() { activity.record(OperationEvent(kind, at: Double(second))) }
        return activity
    }

    @Test func aRowThatFinishesInViewCountsAsSeen() {
        let activity = activity(
            after: Self.beginning + [
                .operation(Self.attempt, .download, .ended(.finished)), .operation(Self.attempt, .filter, .started),
                .operation(Self.attempt, .filter, .ended(.finished)),
            ])
        #expect(activity.seen.bytes == 250)
        #expect(activity.seen.filterTime == 1)
        #expect(activity.open.isEmpty)
        #expect(activity.remarks == ["row 5 downloaded 250 B", "row 5 filtered in 1 s"])
    }

    @Test(arguments: [
        (Consequence.cancelled, 1, "download cancelled at 25%"), (.flagged, 1, "flag set at 25%, download goes on"),
        (.goesOn, 0, "download goes on at 25%"),
    ])
    func aRowThatLeavesCountsAsNeverSeen(consequence: Consequence, cancelled: Int, words: String) {
        let activity = activity(
            after: Self.beginning + [
                .leftView(Self.attempt, consequence), .operation(Self.attempt, .filter, .ended(.cancelled)),
                .operation(Self.attempt, .download, .ended(.cancelled)),
            ])
        #expect(activity.unseen.bytes == 250)
        #expect(activity.cancelledCount == cancelled)
        #expect(activity.remarks == ["row 5 left the view: " + words])
    }

    @Test(arguments: [(0, "before its first byte"), (9, "at 9 B"), (10, "at 1%")])
    func aCancelNeverSaysThatADownloadWasAtNothing(held: Int, words: String) {
        var progress = DownloadProgress()
        progress.held = held
        progress.total = 1000
        let activity = activity(
            after: Self.beginning.dropLast() + [
                .operation(Self.attempt, .download, .progressed(progress)), .leftView(Self.attempt, .cancelled),
            ])
        #expect(activity.remarks == ["row 5 left the view: download cancelled " + words])
    }

    @Test(arguments: [(true, Outcome.cancelled, 1), (false, .cancelled, 0), (true, .finishedDespiteCancel, 0)])
    func onlyADownloadThatStartedAndWasStoppedIsHungUp(hasStarted: Bool, outcome: Outcome, count: Int) {
        let beginning = hasStarted ? Self.beginning : Array(Self.beginning.prefix(2))
        let activity = activity(
            after: beginning + [
                .operation(Self.attempt, .download, .ended(outcome)),
                .operation(Self.attempt, .filter, .ended(.cancelled)),
            ])
        #expect(activity.hungUpCount == count)
    }

    @Test func anAttemptWhoseBeginningWasNotHeardGetsNoLane() {
        let activity = activity(after: Array(Self.beginning.dropFirst(2)))
        #expect(activity.lanes.isEmpty)
        #expect(activity.bytesReceived == 0)
    }

    @Test func aTraceEndsWhatQuittingCutShort() throws {
        let workspace = try Workspace()
        let trace = try TraceFile(path: workspace.path("trace.json"))
        for (second, kind) in Self.beginning.enumerated() { trace.record(OperationEvent(kind, at: Double(second))) }
        try trace.close()
        let document = try JSONSerialization.jsonObject(with: Data(workspace.read("trace.json").utf8))
        let entries = try #require((document as? [String: [[String: Any]]])?["traceEvents"])
        #expect(entries.compactMap { $0["ph"] as? String } == ["M", "b", "b", "e", "e"])
        let end = try #require(entries.last { $0["cat"] as? String == "download" }?["args"] as? [String: Any])
        #expect(end["outcome"] as? String == "cancelled")
        #expect(end["row"] as? Int == 5)
        #expect(end["bytes"] as? Int == 250)
        #expect(end["waited_ms"] as? Double == 2000)
    }
}
