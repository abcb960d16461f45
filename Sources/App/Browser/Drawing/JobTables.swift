import Events
import Graphics
import Support
import Terminal

/// A batch of jobs as two tables: those in progress, with bars, and those completed, the newest first.
package struct JobTables {
    private let activity: Activity
    private let name: (Attempt) -> String

    package init(of activity: Activity, name: @escaping (Attempt) -> String) {
        self.activity = activity
        self.name = name
    }

    package func lines(in size: CellSize) -> [StyledText] {
        let width = max(0, size.columns - 3) / 2
        let running = activity.open.values.filter(\.isRunning).sorted { $0.attempt.number < $1.attempt.number }
        let left =
            [StyledText("In progress", .heading)]
            + running.prefix(max(0, size.rows)).map { lane in
                label(lane, width: width - 16) + " " + .progressBar(lane.progress.fraction ?? 0, width: 10)
                    + StyledText(Format.percent(lane.progress.fraction ?? 0).padded(to: 5, onLeft: true))
            }
        let right =
            [StyledText("Completed", .heading)]
            + activity.history.suffix(max(0, size.rows)).reversed().map { lane in
                let ending = lane.outcome == .finished ? StyledText("✓ ", .good) : StyledText("✗ ", .bad)
                let time = Format.duration(lane.spans.values.map(\.runningTime).reduce(0, +))
                return ending + label(lane, width: width - 12)
                    + StyledText(" " + (lane.outcome == .finished ? time : lane.outcome?.name ?? ""), .faint)
            }
        return (0..<max(0, size.rows)).map {
            (left.dropFirst($0).first ?? "").padded(to: width + 3) + (right.dropFirst($0).first ?? "")
        }
    }

    private func label(_ lane: Lane, width: Int) -> StyledText {
        StyledText(String(name(lane.attempt).prefix(200))).truncated(to: width).padded(to: width)
    }
}
