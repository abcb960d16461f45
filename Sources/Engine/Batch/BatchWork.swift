import Bytes
import Catalog
import Events
import Pipeline
import Platform
import Support
import ViewportKit

/// What has to be done for one row of a save or a check.
package protocol BatchTask: Sendable {
    var index: RowIndex { get }
    var row: Row { get }
    /// How much of the picture it takes. Nil if it takes none.
    var portion: Portion? { get }
}

/// Runs the same two operations that browsing uses for each row that it is given, and lets their hosts take turns.
/// For one thread, which it never holds up.
package final class BatchWork<Task: BatchTask, Output: Sendable> {
    /// The filter's share. `payload` hands over what the download brought.
    package typealias Work =
        @Sendable (_ task: Task, _ payload: () throws -> Payload, _ checkpoint: @escaping Checkpoint) throws -> Output

    package struct Ended {
        package let task: Task
        package let result: Result<Output, any Error>
        /// How far its download had got.
        package let progress: DownloadProgress?
    }

    private struct RowUnderWay {
        let task: Task
        let download: DownloadOperation?
        let filter: FilterOperation<Output>
    }

    /// For rows that wait for their turn. It lets a healthy host be found behind some 50,000 rows of a slow one.
    private static var backlogLimit: Int { 32_000_000 }

    package let queues: WorkQueues
    package private(set) var activity: Activity = Activity()
    private let work: Work
    /// How many rows may be past their download: enough to keep the filters busy.
    private let filterWindow: Int
    private let events: EventStream
    /// The rows of which an operation has ended.
    private let news: Mailbox<RowIndex>
    private var backlog: HostTurns<Task>
    private var backlogBytes: Int = 0
    private var pending: PendingOperations<RowIndex> = PendingOperations()
    private var underWay: [RowIndex: RowUnderWay] = [:]
    private var isCancelled: Bool = false

    /// Given the pipeline's `bytes`, it goes on from what browsing has fetched.
    package init(settings: PipelineSettings, bytes: (any Bytes)?, wakeUp: WakeUp, work: @escaping Work) {
        // The turns decide what starts, so the queue must never be what holds a download back.
        queues = WorkQueues(settings: settings, bytes: bytes, extraPlaces: Traffic.extraPlaces)
        self.work = work
        filterWindow = settings.maxDownloads + settings.maxFilters
        events = EventStream(waking: wakeUp)
        news = Mailbox(waking: wakeUp)
        backlog = HostTurns(width: settings.maxDownloads)
    }

    deinit {
        queues.filterThreads.stop()
    }

    package var hasRoom: Bool { backlogBytes < Self.backlogLimit }
    package var isIdle: Bool { backlog.isEmpty && underWay.isEmpty }

    /// When to start what is due even if the wake-up has not rung: a download stalls without a sign.
    package var nextCheck: Seconds? { backlog.isEmpty ? nil : Uptime.now + PaceMeter.patience / 4 }

    /// For showing progress. Empty once the row has ended.
    package func name(of attempt: RowAttempt) -> String { underWay[attempt.row]?.task.row.name ?? "" }

    package func add(_ task: Task) {
        guard !isCancelled else { return }
        backlog.add(task, for: task.portion == nil ? .local : PictureHost(of: task.row.picture))
        backlogBytes += task.row.memoryCost
    }

    package func startWhatIsDue() {
        while !backlog.isEmpty {
            let now = Uptime.now
            let downloads = underWay.values.compactMap(\.download).filter { $0.outcome == nil }
            let running = downloads.map { Traffic.Download(host: $0.host, pace: $0.pace(at: now)) }
            guard underWay.count - running.count < filterWindow else { return }
            guard let task = backlog.takeNext(beside: running) else { return }
            backlogBytes -= task.row.memoryCost
            start(task)
        }
    }

    /// A row that was cancelled ends without a trace.
    package func takeEnded() -> [Ended] {
        var ended: [Ended] = []
        for index in news.takeAll() {
            // Even a failed row counts until its filter has left the queue, or those filters could pile up there.
            guard let row = underWay[index], row.filter.outcome != nil else { continue }
            if let result = Self.result(of: row) {
                ended.append(Ended(task: row.task, result: result, progress: row.download?.progress))
            }
            underWay[index] = nil
            // Nothing is left to cancel, but this lets go of the operations.
            pending.cancel([index])
        }
        for event in events.takeAll() { activity.record(event) }
        return ended
    }

    /// For good. The rows under way still end, or go without a trace.
    package func cancel() {
        isCancelled = true
        backlog.removeAll()
        pending.cancel(underWay.keys)
    }

    private func start(_ task: Task) {
        let index = task.index
        let attempt = RowAttempt(number: index, row: index)
        let download = task.portion.map { portion in
            DownloadOperation(
                task.row.picture, portion: portion, on: queues, reporter: Reporter(attempt, .download, to: events))
        }
        let filter = FilterOperation<Output>(on: queues, reporter: Reporter(attempt, .filter, to: events)) {
            [work] checkpoint in
            try work(task, { try download?.takePayload() ?? Payload(whole: []) }, checkpoint)
        }
        underWay[index] = RowUnderWay(task: task, download: download, filter: filter)

        var steps: [Job<Void>.Step] = []
        if let download { steps.append((download, queues.downloads)) }
        steps.append((filter, queues.filters))
        pending.start(Job(steps) {}, for: index) { [news] _ in news.send(index) }
    }

    private static func result(of row: RowUnderWay) -> Result<Output, any Error>? {
        if case .failed(let error) = row.download?.outcome { return .failure(error) }
        if case .failed(let error) = row.filter.outcome { return .failure(error) }
        // A file that was written just before a cancel is there all the same.
        guard let output = try? row.filter.takeOutput() else { return nil }
        return .success(output)
    }
}

extension Row {
    /// Roughly what a row that waits takes besides its texts.
    private static let overheadBytes: Int = 480

    var memoryCost: Int {
        var bytes = Self.overheadBytes + name.utf8.count + entry.utf8.count + address.utf8.count
        if case .inline(let small) = thumbnail, thumbnail != picture { bytes += small.utf8.count }
        return bytes
    }
}
