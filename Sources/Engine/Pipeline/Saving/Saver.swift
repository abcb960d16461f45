import Catalog
import Events
import Platform
import Support

/// Saves rows into a folder with the same two operations that browsing uses, a window of them at a time.
/// For one thread, which it holds up only to open the folder.
package final class Saver {
    package struct Options: Sendable {
        package var conversion: Conversion = Conversion()
        package var skipsFailed: Bool = false

        package init() {}
    }

    package enum Ending {
        case saved(path: String, wasThere: Bool)
        case failed(String)
        /// It failed in an earlier run.
        case skipped
    }

    package typealias Report = (index: RowIndex, row: Row, ending: Ending)

    package let folder: String
    package private(set) var activity: Activity = Activity()
    /// How many files in a row could not be written.
    private var writeFailures: Int = 0
    private let options: Options
    private let manifest: Manifest
    private let queues: WorkQueues
    private let window: Int
    private let events: EventStream
    private let wakeUp: WakeUp
    private var pending: PendingOperations<RowIndex, Result<String, Failure>>
    private var targets: [RowIndex: SaveTarget] = [:]
    private var reports: [Report] = []
    /// Hashes, since there may be millions.
    private var stems: Set<Int> = []
    private var occurrences: [Int: Int] = [:]

    /// With a pipeline, it goes on from the bytes that browsing has fetched.
    package init(
        folder: String, options: Options, settings: PipelineSettings, sharing queues: WorkQueues? = nil, wakeUp: WakeUp
    ) throws {
        do {
            try Files.makeFolder(folder)
            manifest = try Manifest(in: folder)
        } catch {
            throw Failure(error).about(folder)
        }
        (self.folder, self.options, self.wakeUp) = (folder, options, wakeUp)
        self.queues = WorkQueues(settings: settings, store: queues?.store)
        window = 2 * settings.maxDownloads + settings.maxFilters
        events = EventStream(waking: wakeUp)
        pending = PendingOperations(on: self.queues)
    }

    deinit {
        queues.filterThreads.stop()
    }

    /// Rows that wait for a silent server do not count, or dead links would fill the window.
    package var hasRoom: Bool { targets.count < window + queues.extraWidth && reports.count < 256 }
    /// The disk is probably full, and downloading more would be waste.
    package var cannotWrite: Bool { writeFailures >= 20 }
    package var isIdle: Bool { targets.isEmpty && reports.isEmpty }

    package func name(of attempt: Attempt) -> String? { targets[attempt.row]?.row.name }

    /// Rows must come in the list's order, so that each run gives them the same names.
    package func add(_ row: Row, at index: RowIndex) {
        let identity = [row.name, row.address, options.conversion.signature]
        let hash = identity.hashValue
        let occurrence = occurrences[hash, default: 0] + 1
        occurrences[hash] = occurrence
        let id = Digest.of(identity + ["\(occurrence)"])
        let isRepeat = !stems.insert(SaveTarget.stem(of: row).lowercased().hashValue).inserted
        switch manifest.entries[id] {
        case .saved(let file) where Files.exists(Files.join(folder, file)):
            reports.append((index, row, .saved(path: Files.join(folder, file), wasThere: true)))
        case .failed where options.skipsFailed: reports.append((index, row, .skipped))
        default: return start(SaveTarget(index: index, row: row, id: id, isRepeat: isRepeat))
        }
        wakeUp.ring()
    }

    /// The rows that have ended since the last time.
    package func takeReports() -> [Report] {
        for event in events.takeAll() {
            activity.record(event)
            guard case .operation(let attempt, _, .ended) = event.kind, activity.open[attempt.number] == nil,
                let target = targets.removeValue(forKey: attempt.row)
            else { continue }
            switch (pending.retire(target.index)?.filter.takeOutput(), activity.history.last?.outcome) {
            case (.success(let file)?, _):
                writeFailures = 0
                reports.append((target.index, target.row, .saved(path: Files.join(folder, file), wasThere: false)))
            case (.failure(let failure)?, _):
                writeFailures += 1
                reports.append((target.index, target.row, .failed("cannot be written: \(failure)")))
            case (nil, .failed(let reason)):
                queues.store.forget(target.row.picture)
                queues.filterThreads.run { [manifest] in
                    try? manifest.record(.failed(reason: reason), id: target.id, address: target.row.address)
                }
                reports.append((target.index, target.row, .failed(reason)))
            default: break
            }
        }
        defer { reports = [] }
        return reports
    }

    /// The rows under way still report, or end without a trace.
    package func cancel() {
        for index in pending.inCancellingOrder(targets.keys) { pending.cancelKeepingResult(index) }
    }

    /// Waits until the manifest has everything that was reported.
    package func finishWriting() {
        queues.filterThreads.waitUntilIdle()
    }

    private func start(_ target: SaveTarget) {
        let attempt = Attempt(number: target.index, row: target.index)
        let download = DownloadOperation(
            target.row.picture, on: queues, reporter: Reporter(attempt, .download, to: events))
        let filter = FilterOperation<Result<String, Failure>>(
            on: queues, reporter: Reporter(attempt, .filter, to: events)
        ) { [options, folder, manifest] in
            guard let payload = download.takePayload() else { return nil }
            return { checkpoint in
                let (bytes, format) = try options.conversion.apply(to: payload.bytes, checkpoint: checkpoint)
                return Result { try target.write(bytes, as: format, in: folder, manifest: manifest) }.mapError(
                    Failure.init)
            }
        }
        targets[target.index] = target
        pending.start(target.index, download: download, filter: filter)
    }
}
