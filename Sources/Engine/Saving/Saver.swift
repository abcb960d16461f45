import Bytes
import Catalog
import Events
import Pipeline
import Platform
import Support
import ViewportKit

/// Saves rows into a folder with the same two operations that browsing uses, a window of them at a time.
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

    private struct RowUnderWay {
        let target: SaveTarget
        /// Its output is the name of the file.
        let filter: FilterOperation<String>
    }

    /// The picture was good, and the folder would not take it.
    private struct WriteFailure: Error, CustomStringConvertible {
        let cause: Failure

        var description: String { "cannot be written: \(cause)" }
    }

    /// After so many in a row the disk is probably full, and downloading more would be waste.
    private static let writeFailureLimit: Int = 20
    /// Rows that are already there end at once. This many let the caller come up for air.
    private static let reportLimit: Int = 256

    package let folder: String
    /// For showing progress.
    package private(set) var activity: Activity = Activity()
    private let options: Options
    private let manifest: Manifest
    private let queues: WorkQueues
    private let window: Int
    private let wakeUp: WakeUp
    private let events: EventStream
    private let news: Mailbox<(index: RowIndex, progress: Job<String>.Progress)>
    private var targets: SaveTargets
    private var pending: PendingOperations<RowIndex> = PendingOperations()
    private var underWay: [RowIndex: RowUnderWay] = [:]
    private var reports: [Report] = []
    private var writeFailuresInARow: Int = 0

    /// Given the pipeline's `bytes`, it goes on from what browsing has fetched.
    package init(
        folder: String, options: Options, settings: PipelineSettings, bytes: (any Bytes)? = nil, wakeUp: WakeUp
    ) throws {
        do {
            try Files.makeFolder(folder)
            manifest = try Manifest(in: folder)
        } catch {
            throw Failure(error).about(folder)
        }
        self.folder = folder
        self.options = options
        self.wakeUp = wakeUp
        queues = WorkQueues(settings: settings, bytes: bytes)
        // Enough to keep both queues busy, with one download waiting behind each that runs.
        window = 2 * settings.maxDownloads + settings.maxFilters
        events = EventStream(waking: wakeUp)
        news = Mailbox(waking: wakeUp)
        targets = SaveTargets(conversion: options.conversion)
    }

    deinit {
        queues.filterThreads.stop()
    }

    /// Rows that wait for a silent server do not count, or dead links would fill the window.
    package var hasRoom: Bool { underWay.count < window + queues.extraWidth && reports.count < Self.reportLimit }
    package var cannotWrite: Bool { writeFailuresInARow >= Self.writeFailureLimit }
    package var isIdle: Bool { underWay.isEmpty && reports.isEmpty }

    /// Rows must come in the list's order, so that each run gives them the same names.
    package func add(_ row: Row, at index: RowIndex) {
        let target = targets.next(for: row, at: index)
        switch manifest.entries[target.id] {
        case .saved(let name) where Files.exists(Files.join(folder, name)):
            report(.alreadyThere(path: Files.join(folder, name)), for: target)
            wakeUp.ring()
        case .failed where options.skipsFailed:
            report(.skipped, for: target)
            wakeUp.ring()
        default: start(target)
        }
    }

    /// The rows that have ended since the last time.
    package func takeReports() -> [Report] {
        for (index, progress) in news.takeAll() { take(progress, at: index) }
        for event in events.takeAll() { activity.record(event) }
        let taken = reports
        reports = []
        return taken
    }

    /// The rows under way still report, or end without a trace.
    package func cancel() {
        pending.cancel(underWay.keys)
    }

    /// Waits until the manifest has everything that was reported.
    package func finishWriting() {
        queues.filterThreads.waitUntilIdle()
    }

    private func start(_ target: SaveTarget) {
        let attempt = RowAttempt(number: target.index, row: target.index)
        let download = DownloadOperation(
            target.row.picture, on: queues, reporter: Reporter(attempt, .download, to: events))
        let filter = FilterOperation<String>(on: queues, reporter: Reporter(attempt, .filter, to: events)) {
            [options, folder, manifest] checkpoint in
            let file = try options.conversion.apply(to: download.takePayload().bytes, checkpoint: checkpoint)
            do {
                return try target.write(file, in: folder, manifest: manifest)
            } catch {
                throw WriteFailure(cause: Failure(error))
            }
        }
        underWay[target.index] = RowUnderWay(target: target, filter: filter)
        let job = Job([(download, queues.downloads), (filter, queues.filters)]) { try filter.takeOutput() }
        pending.start(job, for: target.index) { [news] progress in news.send((target.index, progress)) }
    }

    private func take(_ progress: Job<String>.Progress, at index: RowIndex) {
        guard let row = underWay[index] else { return }
        switch progress {
        case .onEarlyStep, .onLastStep: return
        case .ended(.success(let name)): noteSaved(row.target, as: name)
        case .ended(.failure(let failure as WriteFailure)):
            writeFailuresInARow += 1
            report(.failed(failure.description), for: row.target)
        case .ended(.failure(let error)): noteFailed(row.target, reason: Failure(error).description)
        case .cancelled:
            // A file that was written just before the cancel is there all the same.
            if let name = try? row.filter.takeOutput() { noteSaved(row.target, as: name) }
        }
        underWay[index] = nil
        // Nothing is left to cancel, but this lets go of the operations.
        pending.cancel([index])
    }

    private func noteSaved(_ target: SaveTarget, as name: String) {
        writeFailuresInARow = 0
        report(.saved(path: Files.join(folder, name)), for: target)
    }

    private func noteFailed(_ target: SaveTarget, reason: String) {
        queues.bytes.forget(target.row.picture)
        queues.filterThreads.run { [manifest] in
            try? manifest.record(.failed(reason: reason), id: target.id, address: target.row.address)
        }
        report(.failed(reason), for: target)
    }

    private func report(_ ending: Ending, for target: SaveTarget) {
        reports.append(Report(index: target.index, row: target.row, ending: ending))
    }
}

extension Saver {
    /// For showing progress. Empty once the row has ended.
    package func name(of attempt: RowAttempt) -> String { underWay[attempt.row]?.target.row.name ?? "" }
}
