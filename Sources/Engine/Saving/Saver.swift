import Batch
import Bytes
import Catalog
import Events
import Pipeline
import Platform
import Support

/// Saves rows into a folder. It passes over those that are there already.
/// For one thread, which it holds up only to open the folder.
package final class Saver {
    package struct Options: Sendable {
        package var conversion: Conversion = Conversion()
        package var skipsFailed: Bool = false
        /// Such as `2-of-8`. Saves of different parts may go into one folder at once.
        package var part: String?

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

    private typealias Work = BatchWork<SaveTask, SaveTask.Outcome>

    /// After so many in a row the disk is probably full, and downloading more would be waste.
    private static let writeFailureLimit: Int = 20
    private static let nothingIsWritten: Failure = Failure("stopped, since nothing can be written")

    /// Why it cannot go on, if it cannot.
    package private(set) var obstacle: Failure?
    private let destination: SaveFolder
    private let options: Options
    private let work: Work
    private let versions: ContainerVersions
    /// It waits for the version of the file that it is in, and the rows after it wait for it.
    private var heldRow: (row: Row, index: RowIndex)?
    private var targets: SaveTargets
    private var intake: Intake
    private var reports: [Report] = []
    private var writeFailuresInARow: Int = 0

    /// Given the pipeline's `bytes`, it goes on from what browsing has fetched.
    package init(
        folder: String, options: Options, settings: PipelineSettings, bytes: (any Bytes)? = nil, wakeUp: WakeUp
    ) throws {
        do {
            destination = try SaveFolder(path: folder, part: options.part)
        } catch {
            throw Failure(error).about(folder)
        }
        self.options = options
        intake = Intake(wakeUp: wakeUp)
        work = Work(settings: settings, bytes: bytes, wakeUp: wakeUp) { [destination] task, payload, checkpoint in
            try task.run(into: destination, with: options.conversion, payload: payload, checkpoint: checkpoint)
        }
        versions = ContainerVersions(containers: settings.containers, wakeUp: wakeUp)
        targets = SaveTargets(conversion: options.conversion)
    }

    package var folder: String { destination.path }
    /// For showing progress.
    package var activity: Activity { work.activity }
    package var hasRoom: Bool {
        obstacle == nil && heldRow == nil && work.hasRoom && intake.hasRoom
    }
    package var isIdle: Bool { heldRow == nil && work.isIdle && reports.isEmpty }

    /// When to take the reports even if the wake-up has not rung.
    package var nextCheck: Seconds? { work.nextCheck }

    /// For showing progress. Empty once the row has ended.
    package func name(of attempt: RowAttempt) -> String { work.name(of: attempt) }

    /// Only while it has room. Runs that add the same rows in the same order give them the same names.
    package func add(_ row: Row, at index: RowIndex) {
        intake.countRow()
        switch versions.answer(for: row.picture) {
        case .notNeeded: start(row, at: index, containerVersion: nil)
        case .known(let version): start(row, at: index, containerVersion: version)
        case .awaited: heldRow = (row: row, index: index)
        }
    }

    /// For a row that another part saves. It keeps its name from the later rows, so the parts name them as one save would.
    package func passOver(_ row: Row, at index: RowIndex) {
        intake.countRow()
        do {
            try targets.passOver(row, at: index)
        } catch {
            obstacle = Failure(error)
        }
    }

    /// Starts the rows whose turn has come, and returns those that have ended since the last time.
    package func takeReports() -> [Report] {
        for ended in work.takeEnded() { take(ended) }
        if let held = heldRow, versions.answer(for: held.row.picture) != .awaited {
            heldRow = nil
            add(held.row, at: held.index)
        }
        work.startWhatIsDue()
        intake.startAgain()
        return exchange(&reports, with: [])
    }

    /// The rows under way still report, or end without a trace.
    package func cancel() {
        heldRow = nil
        work.cancel()
    }

    /// Waits until the manifest has everything that was reported.
    package func finishWriting() {
        work.queues.filterThreads.waitUntilIdle()
    }

    private func start(_ row: Row, at index: RowIndex, containerVersion: String?) {
        do {
            let target = try targets.next(for: row, at: index, containerVersion: containerVersion)
            switch try destination.lookUp(target) {
            case .saved(let name): report(.alreadyThere(path: Files.join(folder, name)), for: target)
            case .savedOnce(let saved): work.add(SaveTask(target: target, kind: .recheck(saved)))
            case .failed where options.skipsFailed: report(.skipped, for: target)
            case .failed, .unknown: work.add(SaveTask(target: target, kind: .fetch))
            }
        } catch {
            let failure = Failure(error)
            obstacle = failure
            reports.append(Report(index: index, row: row, ending: .failed(failure.description)))
        }
    }

    private func take(_ ended: Work.Ended) {
        let target = ended.task.target
        switch ended.result {
        case .success(.stored(.written(let name))):
            writeFailuresInARow = 0
            report(.saved(path: Files.join(folder, name)), for: target)
        case .success(.stored(.found(let name))): report(.alreadyThere(path: Files.join(folder, name)), for: target)
        case .success(.replaced): work.add(SaveTask(target: target, kind: .fetch))
        case .failure(let failure as SaveTask.WriteFailure):
            writeFailuresInARow += 1
            if writeFailuresInARow >= Self.writeFailureLimit { obstacle = Self.nothingIsWritten }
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
