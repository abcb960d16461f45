import Catalog
import Events
import Pipeline
import Platform
import Support
import ViewportKit

/// The operations of the rows that are being saved: the same two that browsing uses. For one thread.
final class SaveWork {
    struct Ended {
        let target: SaveTarget
        let result: Result<SaveTask.Outcome, any Error>
    }

    private struct RowUnderWay {
        let target: SaveTarget
        /// A recheck has none.
        let download: DownloadOperation?
        let filter: FilterOperation<SaveTask.Outcome>
    }

    let queues: WorkQueues
    private(set) var activity: Activity = Activity()
    private let folder: SaveFolder
    private let conversion: Conversion
    private let events: EventStream
    /// The rows of which an operation has ended.
    private let news: Mailbox<RowIndex>
    private var pending: PendingOperations<RowIndex> = PendingOperations()
    private var underWay: [RowIndex: RowUnderWay] = [:]

    init(into folder: SaveFolder, conversion: Conversion, on queues: WorkQueues, wakeUp: WakeUp) {
        self.folder = folder
        self.conversion = conversion
        self.queues = queues
        events = EventStream(waking: wakeUp)
        news = Mailbox(waking: wakeUp)
    }

    deinit {
        queues.filterThreads.stop()
    }

    var rowCount: Int { underWay.count }

    /// Those that have not ended.
    var downloads: [DownloadOperation] {
        underWay.values.compactMap(\.download).filter { $0.outcome == nil }
    }

    func row(at index: RowIndex) -> Row? { underWay[index]?.target.row }

    func start(_ task: SaveTask) {
        let target = task.target
        let attempt = RowAttempt(number: target.index, row: target.index)
        let row: RowUnderWay
        switch task.kind {
        case .fetch: row = makeFetch(of: target, as: attempt)
        case .recheck(let saved): row = makeRecheck(of: saved, for: target, as: attempt)
        }
        underWay[target.index] = row

        var steps: [Job<Void>.Step] = []
        if let download = row.download { steps.append((download, queues.downloads)) }
        steps.append((row.filter, queues.filters))
        pending.start(Job(steps) {}, for: target.index) { [news] _ in news.send(target.index) }
    }

    /// A row that was cancelled ends without a trace.
    func takeEnded() -> [Ended] {
        var ended: [Ended] = []
        for index in news.takeAll() {
            // Even a failed row counts until its filter has left the queue, or those filters could pile up there.
            guard let row = underWay[index], row.filter.outcome != nil else { continue }
            if let result = Self.result(of: row) { ended.append(Ended(target: row.target, result: result)) }
            underWay[index] = nil
            // Nothing is left to cancel, but this lets go of the operations.
            pending.cancel([index])
        }
        for event in events.takeAll() { activity.record(event) }
        return ended
    }

    func cancel() {
        pending.cancel(underWay.keys)
    }

    private static func result(of row: RowUnderWay) -> Result<SaveTask.Outcome, any Error>? {
        if case .failed(let error) = row.download?.outcome { return .failure(error) }
        if case .failed(let error) = row.filter.outcome { return .failure(error) }
        // A file that was written just before a cancel is there all the same.
        guard let outcome = try? row.filter.takeOutput() else { return nil }
        return .success(outcome)
    }

    private func makeFetch(of target: SaveTarget, as attempt: RowAttempt) -> RowUnderWay {
        let download = DownloadOperation(
            target.row.picture, on: queues, reporter: Reporter(attempt, .download, to: events))
        let filter = FilterOperation<SaveTask.Outcome>(on: queues, reporter: Reporter(attempt, .filter, to: events)) {
            [conversion, folder] checkpoint in
            let payload = try download.takePayload()
            // Its bytes count against the budget for as long as it lives.
            defer { withExtendedLifetime(payload) {} }
            let picture = try conversion.apply(to: payload.bytes, checkpoint: checkpoint)
            do {
                return .stored(try folder.store(picture, for: target))
            } catch {
                throw SaveTask.WriteFailure(cause: Failure(error))
            }
        }
        return RowUnderWay(target: target, download: download, filter: filter)
    }

    private func makeRecheck(of saved: SavedFile, for target: SaveTarget, as attempt: RowAttempt) -> RowUnderWay {
        let filter = FilterOperation<SaveTask.Outcome>(on: queues, reporter: Reporter(attempt, .filter, to: events)) {
            [folder] checkpoint in
            let isUnchanged = try folder.reclaim(saved, for: target, checkpoint: checkpoint)
            return isUnchanged ? .stored(.found(as: saved.name)) : .replaced
        }
        return RowUnderWay(target: target, download: nil, filter: filter)
    }
}
