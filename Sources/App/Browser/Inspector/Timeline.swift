import Events
import Graphics
import Support
import Terminal

/// One lane for each attempt, drawn from its events: waiting, downloading, filtering, and how it ended.
struct Timeline {
    /// The time across the lanes stays within this, so that a short run is legible and a long one scrolls.
    private static let span: ClosedRange<Seconds> = 1.5...12
    /// A row that left this long before the oldest one in view began still belongs to the story.
    private static let memory: Seconds = 1
    /// Makes the last column take in the present moment, whatever the rounding.
    private static let stretch: Double = 1.001
    private static let endingWidth: Int = 22

    private static let waitingMark: StyledText = StyledText("·", .faint)
    private static let downloadingMark: StyledText = StyledText("━", .accent)
    private static let filteringMark: StyledText = StyledText("▒", .busy)
    private static let leavingMark: StyledText = StyledText("┊", .bold)

    private let lanes: [Lane]
    private let now: Seconds

    init(of activity: Activity, now: Seconds) {
        lanes = activity.lanes
        // With nothing going on, time stands still, so the picture stays and the process can sleep.
        if activity.open.isEmpty, let lastEnd = lanes.compactMap(\.ended).max() {
            self.now = lastEnd
        } else {
            self.now = now
        }
    }

    static var legend: StyledText {
        let entries = [
            waitingMark + StyledText(" waiting", .faint), downloadingMark + StyledText(" downloading", .faint),
            filteringMark + StyledText(" filtering", .faint), leavingMark + StyledText(" left the view", .faint),
        ]
        return .joining(entries, with: "  ")
    }

    func lines(in size: CellSize) -> [StyledText] {
        let shown = mostTelling(max(0, size.rows))
        let labelWidth = (shown.map { $0.attempt.subject.count }.max() ?? 0) + 1
        let width = max(1, size.columns - labelWidth - Self.endingWidth - 1)
        let earliest = shown.map(\.begun).min() ?? now
        let start = max(earliest, now - Self.span.upperBound)
        let step = (now - start).clamped(to: Self.span) / Seconds(width) * Self.stretch
        return shown.map { lane in
            var marks: StyledText = ""
            for column in 0..<width {
                let from = start + Seconds(column) * step
                if from > lastMoment(of: lane) { break }
                marks += mark(of: lane, during: from..<from + step)
            }
            let note = lane.noteOnHangUp
            if marks.width + note.width <= width { marks += note }
            let name = StyledText(lane.attempt.subject, lane.isInView ? .plain : .faint)
            return name.padded(to: labelWidth) + marks.padded(to: width) + " " + lane.ending
        }
    }

    /// Where not all fit, rows in view or ahead of it and rows that left it share the room.
    private func mostTelling(_ room: Int) -> [Lane] {
        let ranked = lanes.sorted(by: Self.tellsMore)
        let inView = ranked.filter { $0.leftView == nil }
        let storyBegan = inView.prefix(room).map(\.begun).min() ?? 0
        var gone = ranked.filter { $0.leftView != nil && ($0.ended ?? now) >= storyBegan - Self.memory }
        if gone.contains(where: \.hasStarted) { gone = gone.filter(\.hasStarted) }
        let shownGone = gone.prefix(max(room / 2, room - inView.count))
        let shownInView = inView.prefix(room - shownGone.count)
        return (shownGone + shownInView).sorted { $0.attempt.number < $1.attempt.number }
    }

    /// Running work comes first, then the downloads that were stopped furthest on, and then the latest.
    private static func tellsMore(_ lane: Lane, than other: Lane) -> Bool {
        if lane.isRunning != other.isRunning { return lane.isRunning }
        if lane.bytesAtHangUp != other.bytesAtHangUp { return lane.bytesAtHangUp > other.bytesAtHangUp }
        return lane.attempt.number > other.attempt.number
    }

    /// A download that is hung up on reports its end a moment after its row left, which is not worth a mark.
    private func lastMoment(of lane: Lane) -> Seconds {
        let end = lane.ended ?? now
        guard let left = lane.leftView else { return end }
        return lane.wasHungUp && !lane.isFlagged ? left : max(left, end)
    }

    private func mark(of lane: Lane, during slice: Range<Seconds>) -> StyledText {
        func overlaps(from began: Seconds?, until ended: Seconds?) -> Bool {
            guard let began else { return false }
            return began < slice.upperBound && (ended ?? now) >= slice.lowerBound
        }
        let download = lane.spans[.download]
        let filter = lane.spans[.filter]
        if let left = lane.leftView, slice.contains(left) { return Self.leavingMark }
        if overlaps(from: filter?.started, until: filter?.ended) { return Self.filteringMark }
        if overlaps(from: download?.started, until: download?.ended) { return Self.downloadingMark }
        if overlaps(from: lane.begun, until: lane.ended) { return Self.waitingMark }
        return " "
    }
}
