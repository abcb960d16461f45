import Catalog
import Events
import Graphics
import Pipeline
import Requests
import ScreenBasics
import Support
import Terminal

/// The pipeline at one moment. Freezing the inspector is keeping one of these.
struct Inspector {
    private let activity: Activity
    private let policy: Policy
    private let queueNames: [Stage: String]
    private let backlog: Int
    private let flags: FlagTable
    private let scoreboard: Scoreboard?
    private let now: Seconds

    init(of pipeline: Pipeline, selected: RowIndex?, scoreboard: Scoreboard?, now: Seconds) {
        activity = pipeline.activity
        policy = pipeline.policy
        queueNames = [.download: pipeline.queues.downloads.name ?? "", .filter: pipeline.queues.filters.name ?? ""]
        backlog = pipeline.backlog
        flags = FlagTable(of: pipeline, selected: selected)
        self.scoreboard = scoreboard
        self.now = now
    }

    func draw(on canvas: inout Canvas, in area: Rect, isFrozen: Bool) {
        let title = StyledText(" \(policy) ", .badge) + " " + StyledText(policy.summary, .bold)
        let frozenBadge = isFrozen ? StyledText(" frozen ", Style(.yellow, .reverse)) : ""
        canvas.write(left: title, right: frozenBadge, in: area.line(0))

        let scores = scoreboard?.lines(width: area.width) ?? []
        let costs = costs
        let room = InspectorRoom(
            height: area.height, flagLines: flags.leastHeight, scoreLines: scores.count, costLines: costs.count)
        let gap: [StyledText] = room.hasGaps ? [""] : []

        var tables = [Timeline.legend] + gap
        tables += [queues].prefix(room.queues)
        tables += costs.prefix(room.costs) + gap
        tables += flags.lines(selectedLineCount: room.selectedFlags) + gap
        tables += remarks(room.remarks)
        if !scores.isEmpty { tables += gap + scores }

        let belowTitle = area.inset(top: 1 + gap.count)
        let lanes = belowTitle.top(max(1, belowTitle.height - tables.count))
        canvas.write(Timeline(of: activity, now: now).lines(in: lanes.size), in: lanes)
        canvas.write(tables, in: belowTitle.inset(top: lanes.height))
    }

    private var queues: StyledText {
        let counts = Stage.allCases.map { stage in
            let name = StyledText(queueNames[stage] ?? "", .heading)
            let waiting = Format.count(activity.waiting(stage) + backlog)
            return name + " \(activity.running(stage)) running, \(waiting) waiting"
        }
        return .joining(counts, with: "   ")
    }

    private var costs: [StyledText] {
        func words(_ cost: Activity.Cost) -> StyledText {
            " \(Format.bytes(cost.bytes)), \(Format.duration(cost.filterTime)) filtering"
        }
        let seen = StyledText("seen", .good) + words(activity.seen)
        var unseenSoFar = activity.unseen
        unseenSoFar.bytes = activity.bytesNeverSeen
        let unseen = StyledText("never seen", .cancelled) + words(unseenSoFar)
        var lines = [seen + "   " + unseen]
        if activity.ahead.bytes > 0 || activity.ahead.filterTime > 0 {
            lines.append(StyledText("ahead", .accent) + words(activity.ahead))
        }
        return lines
    }

    /// Always so many lines, so that nothing moves as they come.
    private func remarks(_ count: Int) -> [StyledText] {
        var lines = activity.remarks.suffix(count).map { StyledText("▸ ", .faint) + StyledText($0) }
        while lines.count < count { lines.append("") }
        return lines
    }
}
