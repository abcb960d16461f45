import BrowserModel
import Catalog
import Pipeline
import Platform
import Saving
import Support

/// Runs the browser's one save at a time, from the bytes that browsing has fetched.
final class BackgroundSaver {
    /// Until its panel is closed.
    private(set) var job: SaveJob?
    private let pipeline: Pipeline
    private let wakeUp: WakeUp

    init(beside pipeline: Pipeline, wakeUp: WakeUp) {
        self.pipeline = pipeline
        self.wakeUp = wakeUp
    }

    func start(_ rows: [RowIndex], of source: any RowSource, into folder: String) -> BrowserEvent {
        // The last job holds its folder's lock.
        close()
        do {
            let saver = try Saver(
                folder: Self.expandingHome(in: folder), options: Saver.Options(), settings: pipeline.settings,
                bytes: pipeline.queues.bytes, wakeUp: wakeUp)
            let started = SaveJob(saver: saver, rows: rows, of: source, wakeUp: wakeUp)
            job = started
            return .saveChanged(started.status)
        } catch {
            return .saveRefused(Failure(error))
        }
    }

    func close() {
        job = nil
    }

    func takeEvents() -> [BrowserEvent] {
        guard let job else { return [] }
        let wasOver = job.status.isOver
        // Even then, since the last lines of its tables may come a moment later.
        job.update()
        return wasOver ? [] : [.saveChanged(job.status)]
    }

    /// No shell has seen what was typed.
    private static func expandingHome(in folder: String) -> String {
        guard folder == "~" || folder.hasPrefix("~/"), let home = System.variable("HOME") else { return folder }
        return home + folder.dropFirst()
    }
}
