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
        canvas.write(JobTables(of: job.activity, name: job.name).lines(in: tables.size), in: tables)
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
