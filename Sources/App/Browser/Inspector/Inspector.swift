import Events
import Graphics
import Pipeline
import ScreenBasics
import Support
import Terminal

/// The pipeline at one moment. Freezing the inspector is keeping one of these.
struct Inspector {
    /// Enough for the table of flags.
    static let width: Int = 70

    private let activity: Activity
    private let policy: Policy
    private let queueNames: [Stage: String]
    private let backlog: Int
    private let selected: WorkKey?
    private let flags: [OperationFlags]
    private let now: Seconds

    init(of pipeline: Pipeline, selected: WorkKey?, now: Seconds) {
        activity = pipeline.activity
        policy = pipeline.scheduler.policy
        queueNames = [.download: pipeline.queues.downloads.name ?? "", .filter: pipeline.queues.filters.name ?? ""]
        backlog = pipeline.scheduler.backlog
        self.selected = selected
        flags = selected.map(pipeline.flags) ?? []
        self.now = now
    }

    func draw(on canvas: inout Canvas, in area: Rect, isFrozen: Bool) {
        let title = StyledText(" \(policy) ", .badge) + " " + StyledText(policy.summary, .bold)
        canvas.write(
            left: title, right: isFrozen ? StyledText(" frozen ", Style(.yellow, .reverse)) : "", in: area.line(0))
        let gap: [StyledText] = area.height >= 26 ? [""] : []
        let remarkCount = (area.height / 6).clamped(to: 2...7)
        let below = [Timeline.legend] + gap + [queues, costs] + gap + flagTable + gap
        let lanes = area.inset(top: 1 + gap.count).top(max(1, area.height - 1 - gap.count - below.count - remarkCount))
        canvas.write(Timeline(of: activity, now: now).lines(in: lanes.size), in: lanes)
        let remarks = activity.remarks.suffix(remarkCount).map { StyledText("▸ ", .faint) + StyledText($0.text) }
        canvas.write(below + remarks, in: area.inset(top: lanes.bottom - area.y))
    }

    private var queues: StyledText {
        let counts = Stage.allCases.map { stage in
            StyledText(queueNames[stage] ?? "", .heading)
                + " \(activity.running(stage)) running, \(Format.count(activity.waiting(stage) + backlog)) waiting"
        }
        return .joining(counts, with: "   ")
    }

    private var costs: StyledText {
        func words(_ cost: Activity.Cost) -> StyledText {
            " \(Format.bytes(cost.bytes)), \(Format.duration(cost.filterTime)) filtering"
        }
        return StyledText("seen", .good) + words(activity.seen) + "   " + StyledText("never seen", Style(.magenta))
            + words(activity.unseen)
    }

    private var flagTable: [StyledText] {
        let subject = StyledText(selected.map { "row \(Format.count($0.row + 1))" } ?? "", .heading).padded(to: 11)
        var lines = [subject + StyledText(" " + OperationFlags.names.joined(separator: " ") + "  waits for", .faint)]
        for operation in flags {
            let cells = zip(OperationFlags.names, operation.values).map {
                StyledText("\($1)", $1 ? .bold : .faint).padded(to: $0.count)
            }
            lines.append(
                StyledText(" \(operation.stage)").padded(to: 12) + .joining(cells, with: " ")
                    + "  \(operation.waitsFor)")
        }
        if flags.isEmpty { lines.append(StyledText(" has no operations now", .faint)) }
        return lines + Array(repeating: "", count: 3 - lines.count)
    }
}
