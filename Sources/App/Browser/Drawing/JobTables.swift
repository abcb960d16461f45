import Events
import Graphics
import Support
import Terminal

/// A batch of jobs as two tables: those in progress, with bars, and those completed, the newest first.
package struct JobTables {
    private static let gap: Int = 3
    private static let barWidth: Int = 10
    private static let percentWidth: Int = 5
    /// A tick or a cross, and the time or "cancelled".
    private static let endingWidth: Int = 12

    private let activity: Activity
    private let name: (RowAttempt) -> String

    package init(of activity: Activity, name: @escaping (RowAttempt) -> String) {
        self.activity = activity
        self.name = name
    }

    package func lines(in size: CellSize) -> [StyledText] {
        let height = max(0, size.rows)
        let width = max(0, size.columns - Self.gap) / 2
        let running = activity.runningLanes.prefix(height).map { runningLine(for: $0, width: width) }
        let completed = activity.history.suffix(height).reversed().map { completedLine(for: $0, width: width) }
        var lines = StyledText.sideBySide(
            [StyledText("In progress", .heading)] + running, [StyledText("Completed", .heading)] + completed,
            at: width + Self.gap)
        while lines.count < height { lines.append("") }
        return Array(lines.prefix(height))
    }

    private func runningLine(for lane: Lane, width: Int) -> StyledText {
        let fraction = lane.progress.fraction ?? 0
        let bar = StyledText.progressBar(fraction, width: Self.barWidth)
        let percent = StyledText(Format.percent(fraction).padded(to: Self.percentWidth, onLeft: true))
        return label(for: lane, width: width - 1 - Self.barWidth - Self.percentWidth) + " " + bar + percent
    }

    private func completedLine(for lane: Lane, width: Int) -> StyledText {
        let label = label(for: lane, width: width - Self.endingWidth)
        if let outcome = lane.outcome, outcome != .finished {
            return StyledText("✗ ", .bad) + label + StyledText(" " + outcome.name, .faint)
        }
        let time = lane.spans.values.map(\.runningTime).reduce(0, +)
        return StyledText("✓ ", .good) + label + StyledText(" " + Format.duration(time), .faint)
    }

    private func label(for lane: Lane, width: Int) -> StyledText {
        StyledText.clipped(name(lane.attempt)).truncated(to: width).padded(to: width)
    }
}
