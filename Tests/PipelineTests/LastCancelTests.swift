import Bytes
import Events
import Requests
import Support
import Testing

@testable import Fixtures
@testable import Pipeline

/// What the inspector is told of cancelled work.
struct LastCancelTests {
    let rig: PipelineTests
    var pipeline: Pipeline { rig.pipeline }

    init() throws {
        rig = try PipelineTests()
    }

    func startDownloads(of rows: Range<Int>, under policy: Policy) throws {
        pipeline.switchPolicy(to: policy, afresh: false)
        rig.inView = rows.map { rig.request($0) }
        try rig.run { rows.allSatisfy { rig.bytes.isOpen(.web("\($0)")) } }
    }

    func bring(percent: Int, to row: Int) {
        rig.bytes.bring(percent, of: [UInt8](repeating: 0, count: 100), to: .web("\(row)"))
    }

    @Test func underFlagADownloadIsCancelledAndExecutingUntilItEnds() throws {
        try startDownloads(of: 0..<1, under: .flag)
        rig.show()
        #expect(pipeline.lastCancel?.flagsNow.isCancelled == true)
        #expect(pipeline.lastCancel?.flagsNow.isExecuting == true)
        try rig.deliver(0)
        try rig.run { pipeline.activity.open.isEmpty }
        #expect(pipeline.lastCancel?.flagsNow.isFinished == true)
        #expect(pipeline.lastCancel?.flagsNow.isExecuting == false)
        #expect(pipeline.lastCancel?.flagsAfterCancel.isExecuting == true)
        #expect(pipeline.activity.remarks.last == "row 1: download was cancelled, and ran to its end all the same")
    }

    @Test func underFlagADownloadThatFailsAfterItsCancelHasFailed() throws {
        try startDownloads(of: 0..<1, under: .flag)
        rig.show()
        try rig.answer("0", with: .failure(Failure("HTTP 404")))
        try rig.run { pipeline.activity.open.isEmpty }
        #expect(pipeline.activity.history.map(\.outcome) == [.failed("HTTP 404")])
    }

    @Test func ofRowsCancelledTogetherTheFurthestDownloadIsShown() throws {
        try startDownloads(of: 0..<3, under: .cancel)
        bring(percent: 10, to: 0)
        bring(percent: 46, to: 1)
        rig.show()
        #expect(pipeline.lastCancel?.row == 1)
        #expect(pipeline.lastCancel?.progress.point == "at 46%")
        #expect(pipeline.lastCancel?.flagsNow.isCancelled == true)
    }

    @Test func theLogTellsHowFarADownloadReallyGot() throws {
        try startDownloads(of: 0..<1, under: .cancel)
        bring(percent: 10, to: 0)
        bring(percent: 46, to: 0)
        rig.show()
        #expect(pipeline.activity.remarks.last == "row 1 left the view: download cancelled at 46%")
    }

    @Test func workThatRunsOnKeepsItsPlaceFromWorkThatNeverStarted() throws {
        try startDownloads(of: 0..<6, under: .flag)
        rig.show(rig.request(6))
        rig.show()
        #expect(pipeline.lastCancel?.row == 5)
    }

    @Test func aLargeDownloadThatRanOnDoesNotPauseTheQueueForGood() throws {
        try startDownloads(of: 0..<1, under: .flag)
        rig.show()
        try rig.answer("0", with: .success(Payload(whole: [UInt8](repeating: 0, count: 25_000_000))))
        try rig.run { pipeline.activity.open.isEmpty }
        rig.bytes.forgetRequests()
        try rig.run { !pipeline.queues.downloads.isSuspended }
    }

    @Test func anotherPolicyStartsWithoutACancel() throws {
        try startDownloads(of: 0..<1, under: .flag)
        rig.show()
        pipeline.switchPolicy(to: .keep, afresh: false)
        #expect(pipeline.lastCancel == nil)
    }
}
