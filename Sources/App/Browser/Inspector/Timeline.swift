import Events
import Graphics
import Support
import Terminal

/// One lane for each attempt, drawn from its events: waiting, downloading, filtering, and how it ended.
package struct Timeline {
    /// The time across the lanes stays within this, so that a short run is legible and a long one scrolls.
    private static let span: ClosedRange<Seconds> = 1.5...12
    private static let marks: [Stage: StyledText] = [
        .download: StyledText("━", .accent), .filter: StyledText("▒", .busy),
    ]
    private static let waiting: StyledText = StyledText("·", .faint)
    private static let endingWidth: Int = 16

    private let lanes: [Lane]
    private let now: Seconds
    private let label: (Attempt) -> String

    package init(of activity: Activity, now: Seconds, label: @escaping (Attempt) -> String = \.subject) {
        lanes = activity.lanes
        // With nothing going on, time stands still, so the picture stays and the process can sleep.
        self.now = activity.open.isEmpty ? lanes.compactMap(\.ended).max() ?? now : now
        self.label = label
    }

    package static var legend: StyledText {
        let entries = [
            (waiting, " waiting"), (marks[.download] ?? "", " downloading"), (marks[.filter] ?? "", " filtering"),
            (StyledText("┊", .bold), " left the view"),
        ]
        return .joining(entries.map { $0 + StyledText($1, .faint) }, with: "  ")
    }

    package func lines(in size: CellSize) -> [StyledText] {
        let shown = mostTelling(max(0, size.rows))
        let labelWidth = (shown.map { label($0.attempt).count }.max() ?? 0) + 1
        let width = max(1, size.columns - labelWidth - Self.endingWidth - 1)
        let earliest = shown.map(\.begun).min() ?? now
        let start = max(earliest, now - Self.span.upperBound)
        let step = (now - start).clamped(to: Self.span) / Seconds(width) * 1.001
        return shown.map { lane in
            let bar = (0..<width).flatMap { mark(of: lane, from: start + Seconds($0) * step, length: step).cells }
            return StyledText(label(lane.attempt), lane.leftView == nil ? .plain : .faint).padded(to: labelWidth)
                + StyledText(cells: bar) + " " + ending(of: lane)
        }
    }

    /// Where not all fit, rows in view and rows that left it share the room, and running work comes first.
    private func mostTelling(_ room: Int) -> [Lane] {
        func rank(_ lane: Lane) -> (Int, Int) { (lane.isRunning ? 1 : 0, lane.attempt.number) }
        let latest = lanes.sorted { rank($0) > rank($1) }
        let inView = latest.filter { $0.leftView == nil }
        let since = inView.prefix(room).map(\.begun).min() ?? 0
        let gone = latest.filter { $0.leftView != nil && $0.ended ?? now >= since - 1 }
        let started = gone.filter { $0.spans.values.contains { $0.started != nil } }
        let left = (started.isEmpty ? gone : started).prefix(max(room / 2, room - inView.count))
        return (left + inView.prefix(room - left.count)).sorted { $0.attempt.number < $1.attempt.number }
    }

    private func mark(of lane: Lane, from start: Seconds, length: Seconds) -> StyledText {
        let end = start + length
        if let left = lane.leftView, (start..<end).contains(left) { return StyledText("┊", .bold) }
        for stage in Stage.allCases.reversed() {
            if let span = lane.spans[stage], let began = span.started, began < end, span.ended ?? now >= start {
                return Self.marks[stage] ?? " "
            }
        }
        return lane.begun < end && lane.ended ?? now >= start ? Self.waiting : " "
    }

    private func ending(of lane: Lane) -> StyledText {
        let unseen = StyledText(lane.leftView == nil ? "" : ", gone", .faint)
        switch lane.outcome {
        case .finished: return StyledText("done", .good) + unseen
        case .cancelled: return StyledText("cancelled", Style(.magenta)) + unseen
        case .failed: return StyledText("failed", .bad) + unseen
        case nil where lane.spans[.download]?.isRunning == true:
            return StyledText(lane.progress.fraction.map(Format.percent) ?? "running") + unseen
        case nil: return (lane.isRunning ? "filtering" : StyledText("waiting", .faint)) + unseen
        }
    }
}
