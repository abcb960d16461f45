import Catalog
import Events
import Pipeline
import Platform
import Requests
import Support

/// A save of chosen rows that runs behind the list, on queues of its own, so that scrolling cannot cancel it.
package final class SaveJob {
    /// How many rows that are not here yet are asked for at once.
    private static let rowsAhead: Int = 16

    package private(set) var status: SaveStatus
    private let saver: Saver
    private let source: any RowSource
    private let fetcher: RowFetcher
    private var waiting: ArraySlice<RowIndex>
    /// Rows that had to be fetched, until their turn comes.
    private var fetched: [RowIndex: Result<Row, Failure>] = [:]

    /// `rows` are in the list's order.
    package init(saver: Saver, rows: [RowIndex], of source: any RowSource, wakeUp: WakeUp) {
        self.saver = saver
        self.source = source
        fetcher = RowFetcher(wakeUp: wakeUp)
        waiting = rows[...]
        status = SaveStatus(folder: saver.folder, total: rows.count)
    }

    package var activity: Activity { saver.activity }

    /// When to update even if the wake-up has not rung.
    package var nextCheck: Seconds? { saver.nextCheck }

    package func name(of attempt: RowAttempt) -> String {
        guard case .here(let row) = source.slot(at: attempt.row) else { return attempt.subject }
        return row.name
    }

    /// Call it whenever the wake-up rings.
    package func update() {
        for report in saver.takeReports() {
            switch report.ending {
            case .saved, .alreadyThere, .skipped: status.savedCount += 1
            case .failed(let reason): status.count(SaveStatus.RowFailure(row: report.index, reason: reason))
            }
        }
        if saver.obstacle != nil { cancel() }
        for arrival in fetcher.takeArrivals() { fetched[arrival.index] = arrival.result }
        feedSaver()
        fetcher.fetch(waiting.prefix(Self.rowsAhead).filter { row(at: $0) == nil }, from: source)
        status.isOver = waiting.isEmpty && saver.isIdle
    }

    package func cancel() {
        guard !status.isOver else { return }
        waiting = []
        status.wasCancelled = true
        fetcher.fetch([], from: source)
        saver.cancel()
    }

    package func stop() {
        cancel()
        saver.finishWriting()
    }

    private func feedSaver() {
        while saver.hasRoom, let index = waiting.first, let result = row(at: index) {
            waiting.removeFirst()
            fetched[index] = nil
            switch result {
            case .success(let row): saver.add(row, at: index)
            case .failure(let failure): status.count(SaveStatus.RowFailure(row: index, reason: failure.description))
            }
        }
    }

    /// Nil while the row is on its way.
    private func row(at index: RowIndex) -> Result<Row, Failure>? {
        guard case .here(let row) = source.slot(at: index) else { return fetched[index] }
        return .success(row)
    }
}
