import Bytes
import Catalog
import Events
import Pipeline
import Platform
import Support

/// Saves rows into a folder. It passes over those that are there already, and lets the hosts of the others take turns.
/// For one thread, which it holds up only to open the folder.
package final class Saver {
    package struct Options: Sendable {
        package var conversion: Conversion = Conversion()
        package var skipsFailed: Bool = false

        package init() {}
    }

    package enum Ending: Equatable {
        case saved(path: String)
        case alreadyThere(path: String)
        case failed(String)
        /// It failed in an earlier run.
        case skipped
    }

    package struct Report {
        package let index: RowIndex
        package let row: Row
        package let ending: Ending
    }

    /// After so many in a row the disk is probably full, and downloading more would be waste.
    private static let writeFailureLimit: Int = 20
    /// Taking a row is quick, but not nothing. After this many the caller comes up for air.
    private static let rowsAtOnce: Int = 256
    /// For rows that wait for their turn. It lets a healthy host be found behind some 50,000 rows of a slow one.
    private static let backlogLimit: Int = 32_000_000

    private let destination: SaveFolder
    private let options: Options
    private let work: SaveWork
    /// How many rows may be past their download: enough to keep the filters busy.
    private let filterWindow: Int
    private let wakeUp: WakeUp
    private let versions: ContainerVersions
    /// It waits for the version of the file that it is in, and the rows after it wait for it.
    private var heldRow: (row: Row, index: RowIndex)?
    private var targets: SaveTargets
    private var backlog: HostTurns<SaveTask>
    private var backlogBytes: Int = 0
    private var addedSinceReports: Int = 0
    private var reports: [Report] = []
    private var writeFailuresInARow: Int = 0
    private var isCancelled: Bool = false

    /// Given the pipeline's `bytes`, it goes on from what browsing has fetched.
    package init(
        folder: String, options: Options, settings: PipelineSettings, bytes: (any Bytes)? = nil, wakeUp: WakeUp
    ) throws {
        do {
            destination = try SaveFolder(path: folder)
        } catch {
            throw Failure(error).about(folder)
        }
        self.options = options
        self.wakeUp = wakeUp
        // The turns decide what starts, so the queue must never be what holds a download back.
        let queues = WorkQueues(settings: settings, bytes: bytes, extraPlaces: Traffic.extraPlaces)
        work = SaveWork(into: destination, conversion: options.conversion, on: queues, wakeUp: wakeUp)
        filterWindow = settings.maxDownloads + settings.maxFilters
        versions = ContainerVersions(containers: settings.containers, wakeUp: wakeUp)
        targets = SaveTargets(conversion: options.conversion)
        backlog = HostTurns(width: settings.maxDownloads)
    }

    package var folder: String { destination.path }
    /// For showing progress.
    package var activity: Activity { work.activity }
    package var hasRoom: Bool {
        heldRow == nil && backlogBytes < Self.backlogLimit && addedSinceReports < Self.rowsAtOnce
    }
    package var cannotWrite: Bool { writeFailuresInARow >= Self.writeFailureLimit }
    package var isIdle: Bool { heldRow == nil && backlog.isEmpty && work.rowCount == 0 && reports.isEmpty }

    /// When to take the reports even if the wake-up has not rung: a download stalls without a sign.
    package var nextCheck: Seconds? { backlog.isEmpty ? nil : Uptime.now + PaceMeter.patience / 4 }

    /// For showing progress. Empty once the row has ended.
    package func name(of attempt: RowAttempt) -> String { work.row(at: attempt.row)?.name ?? "" }

    /// Rows must come in the list's order, so that each run gives them the same names, and only while it has room.
    package func add(_ row: Row, at index: RowIndex) {
        // The caller has to come back, for the reports and with more rows.
        if addedSinceReports == 0 { wakeUp.ring() }
        addedSinceReports += 1
        let target: SaveTarget
        switch versions.answer(for: row.picture) {
        case .notNeeded: target = targets.next(for: row, at: index)
        case .known(let version): target = targets.next(for: row, at: index, containerVersion: version)
        case .awaited:
            heldRow = (row: row, index: index)
            return
        }
        switch destination.lookUp(target) {
        case .saved(let name): report(.alreadyThere(path: Files.join(folder, name)), for: target)
        case .savedOnce(let saved): enqueue(SaveTask(target: target, kind: .recheck(saved)), for: .local)
        case .failed where options.skipsFailed: report(.skipped, for: target)
        case .failed, .unknown: enqueueFetch(of: target)
        }
    }

    /// Starts the rows whose turn has come, and returns those that have ended since the last time.
    package func takeReports() -> [Report] {
        for ended in work.takeEnded() { take(ended) }
        if let held = heldRow, versions.answer(for: held.row.picture) != .awaited {
            heldRow = nil
            add(held.row, at: held.index)
        }
        startWhatIsDue()
        addedSinceReports = 0
        return exchange(&reports, with: [])
    }

    /// The rows under way still report, or end without a trace.
    package func cancel() {
        isCancelled = true
        heldRow = nil
        backlog.removeAll()
        work.cancel()
    }

    /// Waits until the manifest has everything that was reported.
    package func finishWriting() {
        work.queues.filterThreads.waitUntilIdle()
    }

    private func enqueueFetch(of target: SaveTarget) {
        enqueue(SaveTask(target: target, kind: .fetch), for: PictureHost(of: target.row.picture))
    }

    private func enqueue(_ task: SaveTask, for host: PictureHost) {
        guard !isCancelled else { return }
        backlog.add(task, for: host)
        backlogBytes += task.memoryCost
    }

    private func startWhatIsDue() {
        while !backlog.isEmpty {
            let now = Uptime.now
            let running = work.downloads.map { Traffic.Download(host: $0.host, pace: $0.pace(at: now)) }
            guard work.rowCount - running.count < filterWindow else { return }
            guard let task = backlog.takeNext(beside: running) else { return }
            backlogBytes -= task.memoryCost
            work.start(task)
        }
    }

    private func take(_ ended: SaveWork.Ended) {
        let target = ended.target
        switch ended.result {
        case .success(.stored(.written(let name))):
            writeFailuresInARow = 0
            report(.saved(path: Files.join(folder, name)), for: target)
        case .success(.stored(.found(let name))): report(.alreadyThere(path: Files.join(folder, name)), for: target)
        case .success(.replaced): enqueueFetch(of: target)
        case .failure(let failure as SaveTask.WriteFailure):
            writeFailuresInARow += 1
            report(.failed(failure.description), for: target)
        case .failure(let error): noteFailed(target, reason: Failure(error).description)
        }
    }

    private func noteFailed(_ target: SaveTarget, reason: String) {
        work.queues.bytes.forget(target.row.picture)
        work.queues.filterThreads.run { [destination] in destination.recordFailure(of: target, reason: reason) }
        // It was tried only because it might have been another picture.
        let isSkipped = options.skipsFailed && destination.mayHaveFailedBefore(target)
        report(isSkipped ? .skipped : .failed(reason), for: target)
    }

    private func report(_ ending: Ending, for target: SaveTarget) {
        reports.append(Report(index: target.index, row: target.row, ending: ending))
    }
}
