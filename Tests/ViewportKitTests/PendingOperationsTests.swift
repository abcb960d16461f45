import Foundation
import Harness
import Support
import Testing
import ViewportKit

struct PendingOperationsTests {
    let downloads = OperationQueue(width: 1)
    let filters = OperationQueue(width: 1)
    let reports = Locked<[String]>([])
    var pending = PendingOperations<Int>()

    mutating func start(_ key: Int, _ download: Probe, _ filter: Probe) {
        let job = Job([(download, downloads), (filter, filters)]) { "picture" }
        pending.start(job, for: key) { [reports] progress in
            let words: String
            switch progress {
            case .onEarlyStep: words = "downloading"
            case .onLastStep: words = "filtering"
            case .cancelled: words = "cancelled"
            case .ended(let result): words = (try? result.get()) ?? "failed"
            }
            reports.withLock { $0.append(words) }
        }
    }

    @Test mutating func stepsRunInOrderAndTheValueComesLast() throws {
        let download = Probe()
        let filter = Probe()
        start(0, download, filter)
        try waitUntil("the download runs") { download.hasRun }
        #expect(!filter.isReady)
        download.finish()
        try waitUntil("the filter runs") { filter.hasRun }
        filter.finish()
        #expect(reports.current == ["downloading", "filtering", "picture"])
    }

    @Test mutating func aFailedStepCancelsTheStepsAfterIt() throws {
        let download = Probe()
        let filter = Probe()
        start(0, download, filter)
        try waitUntil("the download runs") { download.hasRun }
        download.finish(throwing: Oops())
        #expect(reports.current.last == "failed")
        try waitUntil("the filter leaves its queue") { filter.isFinished }
        #expect(!filter.hasRun)
    }

    @Test mutating func aJobCountsAsCancelledOnlyWhenNoStepIsLeft() throws {
        let download = Probe()
        let filter = Probe()
        start(0, download, filter)
        try waitUntil("the download runs") { download.hasRun }
        filter.cancel()
        try waitUntil("the filter leaves its queue") { filter.isFinished }
        #expect(!reports.current.contains("cancelled"))
        download.finish()
        #expect(reports.current.last == "cancelled")
    }

    @Test mutating func cancellingARunningStepDoesNotLetAWaitingOneStart() throws {
        let all = (0..<200).map { _ in (download: Probe(), filter: Probe()) }
        for (key, job) in all.enumerated() { start(key, job.download, job.filter) }
        try waitUntil("the first runs") { all[0].download.hasRun }
        pending.cancel(0..<200)
        try waitUntil("all end") { all.allSatisfy { $0.download.isFinished && $0.filter.isFinished } }
        #expect(all[0].download.interruptCount == 1)
        #expect(all.count { $0.download.hasRun } == 1)
        #expect(all.count { $0.filter.hasRun } == 0)
        #expect(pending.operations.isEmpty)
    }

    @Test mutating func waitingStepsAreCancelledBeforeARunningOneIsInterrupted() throws {
        let running = Probe(listens: false)
        let waiting = Probe()
        let wasCancelled = Locked<[Bool]>([])
        start(0, running, Probe())
        start(1, waiting, Probe())
        try waitUntil("the first runs") { running.hasRun }
        running.onCancel { wasCancelled.withLock { $0.append(waiting.isCancelled) } }
        pending.cancel([0, 1])
        running.finish()
        #expect(wasCancelled.current == [true])
    }

    @Test mutating func aCancelledFilterLivesAsLongAsItsDownloadAndNoLonger() throws {
        let download = Probe(listens: false)
        weak var filter: Probe?
        do {
            let made = Probe()
            filter = made
            start(0, download, made)
        }
        try waitUntil("the download runs") { download.hasRun }
        pending.cancel([0])
        try waitUntil("the filter leaves its queue") { [filters] in filters.operationCount == 0 }
        #expect(filter != nil, "on Linux, the download would call into freed memory")
        download.finish()
        try waitUntil("the filter is freed") { filter == nil }
    }
}
