import Events
import Requests
import Saving
import ScreenBasics
import Support
import Terminal

/// A save, under the rows: a bar for the whole, and its jobs.
struct SavePanel {
    private static let barWidth: Int = 16

    let job: SaveJob

    func draw(on canvas: inout Canvas, in area: Rect) {
        let bar = StyledText.progressBar(job.status.fraction, width: Self.barWidth)
        let hint = job.status.isOver ? ("Esc", "close") : ("x", "cancel")
        canvas.write(left: bar + " " + job.status.summary, right: .hints([hint]), in: area.line(0))
        let tables = area.inset(top: 1)
        let jobs = JobTables(
            running: job.activity.runningLanes.prefix(tables.height).map(running),
            completed: job.activity.history.suffix(tables.height).reversed().map(completed))
        canvas.write(jobs.lines(in: tables.size), in: tables)
    }

    private func running(_ lane: Lane) -> JobTables.Running {
        JobTables.Running(name: job.name(of: lane.attempt), fraction: lane.progress.fraction ?? 0)
    }

    private func completed(_ lane: Lane) -> JobTables.Completed {
        let name = job.name(of: lane.attempt)
        if let outcome = lane.outcome, outcome != .finished {
            return JobTables.Completed(name: name, ending: .fellShort(outcome.name))
        }
        return JobTables.Completed(name: name, ending: .took(lane.spans.values.map(\.runningTime).reduce(0, +)))
    }
}

extension SaveStatus {
    var summary: StyledText {
        let prefix = wasCancelled ? "cancelled: " : ""
        let isSuccess = isOver && savedCount == total
        var text = StyledText(
            "\(prefix)\(Format.count(savedCount)) of \(Format.count(total)) saved in \(folder)",
            isSuccess ? .good : .plain)
        if let first = firstFailure {
            text += StyledText(
                "; \(Format.count(failedCount)) failed, first row \(first.row + 1): \(first.reason)", .bad)
        }
        return text
    }
}
