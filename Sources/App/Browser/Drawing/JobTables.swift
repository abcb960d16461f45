import Graphics
import Support
import Terminal

/// A batch of jobs as two tables: those in progress, with bars, and those completed, the newest first.
package struct JobTables {
    package struct Running {
        let name: String
        let fraction: Double

        package init(name: String, fraction: Double) {
            self.name = name
            self.fraction = fraction
        }
    }

    package struct Completed {
        package enum Ending {
            case took(Seconds)
            case fellShort(String)
        }

        let name: String
        let ending: Ending

        package init(name: String, ending: Ending) {
            self.name = name
            self.ending = ending
        }
    }

    private static let gap: Int = 3
    private static let barWidth: Int = 10
    private static let percentWidth: Int = 5
    /// A tick or a cross, and the time or "cancelled".
    private static let endingWidth: Int = 12

    private let running: [Running]
    private let completed: [Completed]

    package init(running: [Running], completed: [Completed]) {
        self.running = running
        self.completed = completed
    }

    package func lines(in size: CellSize) -> [StyledText] {
        let height = max(0, size.rows)
        let width = max(0, size.columns - Self.gap) / 2
        let running = running.prefix(height).map { runningLine(for: $0, width: width) }
        let completed = completed.prefix(height).map { completedLine(for: $0, width: width) }
        var lines = StyledText.sideBySide(
            [StyledText("In progress", .heading)] + running, [StyledText("Completed", .heading)] + completed,
            at: width + Self.gap)
        while lines.count < height { lines.append("") }
        return Array(lines.prefix(height))
    }

    private func runningLine(for job: Running, width: Int) -> StyledText {
        let bar = StyledText.progressBar(job.fraction, width: Self.barWidth)
        let percent = StyledText(Format.percent(job.fraction).padded(to: Self.percentWidth, onLeft: true))
        return label(job.name, width: width - 1 - Self.barWidth - Self.percentWidth) + " " + bar + percent
    }

    private func completedLine(for job: Completed, width: Int) -> StyledText {
        let label = label(job.name, width: width - Self.endingWidth)
        switch job.ending {
        case .took(let time): return StyledText("✓ ", .good) + label + StyledText(" " + Format.duration(time), .faint)
        case .fellShort(let word): return StyledText("✗ ", .bad) + label + StyledText(" " + word, .faint)
        }
    }

    private func label(_ name: String, width: Int) -> StyledText {
        StyledText.clipped(name).truncated(to: width).padded(to: width)
    }
}
