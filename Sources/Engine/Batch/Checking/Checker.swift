import Bytes
import Catalog
import Events
import Pipeline
import Platform
import Support

/// Finds out what each row leads to, and keeps none of it. Reports come in the order that the rows were added.
/// For one thread, which it never holds up.
package final class Checker {
    package struct Report {
        package let index: RowIndex
        package let row: Row
        package let picture: Result<CheckedPicture, Failure>
        package let redirectedTo: String?
        /// The first row that had the very same bytes.
        package internal(set) var duplicateOf: RowIndex?
    }

    /// For the rows that have been added and not reported. Those behind a dead link go on until this is full.
    private static let windowBytes: Int = 32_000_000

    package private(set) var summary: CheckSummary = CheckSummary()
    private let isWhole: Bool
    private let work: BatchWork<CheckTask, CheckTask.Output>
    private var addedCount: Int = 0
    private var intake: Intake
    /// By their places. They have ended before an earlier row.
    private var waiting: [Int: Report] = [:]
    private var heldBytes: Int = 0
    /// By half of a SHA-256, which is as good as all of it.
    private var firstRows: [Half: UInt32] = [:]

    /// Two words, since a `UInt128` would pad each entry to twice the size.
    private struct Half: Hashable {
        let high: UInt64
        let low: UInt64
    }

    /// With `isWhole`, each file is fetched and decoded. Otherwise only its header is read.
    package init(isWhole: Bool, settings: PipelineSettings, bytes: (any Bytes)? = nil, wakeUp: WakeUp) {
        self.isWhole = isWhole
        intake = Intake(wakeUp: wakeUp)
        work = BatchWork(settings: settings, bytes: bytes, wakeUp: wakeUp) { task, payload, checkpoint in
            try task.run(on: payload(), checkpoint: checkpoint)
        }
    }

    package var activity: Activity { work.activity }
    package var hasRoom: Bool { heldBytes < Self.windowBytes && intake.hasRoom }
    package var isIdle: Bool { work.isIdle }
    package var nextCheck: Seconds? { work.nextCheck }
    /// Reported or not.
    package var endedCount: Int { summary.rowCount + waiting.count }

    package func name(of attempt: RowAttempt) -> String { work.name(of: attempt) }

    /// Only while it has room.
    package func add(_ row: Row, at index: RowIndex) {
        intake.countRow()
        work.add(CheckTask(index: index, row: row, place: addedCount, isWhole: isWhole))
        addedCount += 1
        heldBytes += row.memoryCost
    }

    /// Starts the rows whose turn has come, and returns those whose turn it is to be told of.
    package func takeReports() -> [Report] {
        for ended in work.takeEnded() { waiting[ended.task.place] = report(on: ended) }
        work.startWhatIsDue()
        intake.startAgain()

        var reports: [Report] = []
        while var report = waiting.removeValue(forKey: summary.rowCount) {
            report.duplicateOf = earlierCopy(of: report)
            heldBytes -= report.row.memoryCost
            summary.count(report)
            reports.append(report)
        }
        return reports
    }

    /// No row after the first that is cancelled is reported, so the reports have no gap.
    package func cancel() {
        work.cancel()
    }

    private func report(on ended: BatchWork<CheckTask, CheckTask.Output>.Ended) -> Report {
        let task = ended.task
        switch ended.result {
        case .success(let output):
            return Report(index: task.index, row: task.row, picture: output.picture, redirectedTo: output.redirectedTo)
        case .failure(let error):
            // The next row with this address is to be checked, and not answered from memory.
            work.queues.bytes.forget(task.row.picture)
            return Report(
                index: task.index, row: task.row, picture: .failure(Failure(error)),
                redirectedTo: ended.progress?.redirectedTo)
        }
    }

    private func earlierCopy(of report: Report) -> RowIndex? {
        guard case .success(let picture) = report.picture, let digits = picture.sha256 else { return nil }
        let wordLength = UInt64.bitWidth / 4
        let half = Half(
            high: UInt64(digits.prefix(wordLength), radix: 16) ?? 0,
            low: UInt64(digits.suffix(wordLength), radix: 16) ?? 0)
        if let first = firstRows[half] { return RowIndex(first) }
        firstRows[half] = UInt32(clamping: report.index)
        return nil
    }
}
