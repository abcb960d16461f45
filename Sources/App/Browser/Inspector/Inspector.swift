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
    /// From this height on, there is room for blank lines between the parts.
    private static let airyHeight: Int = 26
    private static let subjectWidth: Int = 12
    /// A heading, a download and a filter.
    private static let flagTableHeight: Int = 3
    private static var flagColumns: [(name: String, value: KeyPath<OperationFlags, Bool>)] {
        [
            ("isReady", \.isReady), ("isExecuting", \.isExecuting), ("isFinished", \.isFinished),
            ("isCancelled", \.isCancelled),
        ]
    }

    private let activity: Activity
    private let policy: Policy
    private let queueNames: [Stage: String]
    private let backlog: Int
    private let subject: String
    private let flags: [OperationFlags]
    private let now: Seconds

    init(of pipeline: Pipeline, selected: RowIndex?, now: Seconds) {
        activity = pipeline.activity
        policy = pipeline.policy
        queueNames = [.download: pipeline.queues.downloads.name ?? "", .filter: pipeline.queues.filters.name ?? ""]
        backlog = pipeline.backlog
        self.now = now
        if let selected {
            subject = "row \(Format.count(selected + 1))"
            flags = pipeline.flags(of: WorkKey(row: selected))
        } else {
            subject = ""
            flags = []
        }
    }

    func draw(on canvas: inout Canvas, in area: Rect, isFrozen: Bool) {
        let title = StyledText(" \(policy) ", .badge) + " " + StyledText(policy.summary, .bold)
        let frozenBadge = isFrozen ? StyledText(" frozen ", Style(.yellow, .reverse)) : ""
        canvas.write(left: title, right: frozenBadge, in: area.line(0))

        let gap: [StyledText] = area.height >= Self.airyHeight ? [""] : []
        let tables = [Timeline.legend] + gap + [queues] + costs + gap + flagTable + gap
        let remarkCount = (area.height / 6).clamped(to: 2...7)
        let lanesTop = 1 + gap.count
        let lanesHeight = max(1, area.height - lanesTop - tables.count - remarkCount)
        let lanes = area.inset(top: lanesTop).top(lanesHeight)
        canvas.write(Timeline(of: activity, now: now).lines(in: lanes.size), in: lanes)

        let remarks = activity.remarks.suffix(remarkCount).map { StyledText("▸ ", .faint) + StyledText($0) }
        canvas.write(tables + remarks, in: area.inset(top: lanes.bottom - area.y))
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
        let unseen = StyledText("never seen", Style(.magenta)) + words(activity.unseen)
        var lines = [seen + "   " + unseen]
        if activity.ahead.bytes > 0 || activity.ahead.filterTime > 0 {
            lines.append(StyledText("ahead", .accent) + words(activity.ahead))
        }
        return lines
    }

    private var flagTable: [StyledText] {
        let names = Self.flagColumns.map(\.name).joined(separator: " ")
        let heading = StyledText(subject, .heading).padded(to: Self.subjectWidth - 1)
        var lines = [heading + StyledText(" \(names)  waits for", .faint)]
        lines += flags.map(Self.line)
        if flags.isEmpty { lines.append(StyledText(" has no operations now", .faint)) }
        while lines.count < Self.flagTableHeight { lines.append("") }
        return lines
    }

    private static func line(for operation: OperationFlags) -> StyledText {
        let cells = flagColumns.map { column in
            let isSet = operation[keyPath: column.value]
            return StyledText("\(isSet)", isSet ? .bold : .faint).padded(to: column.name.count)
        }
        let stage = StyledText(" \(operation.stage)").padded(to: subjectWidth)
        return stage + .joining(cells, with: " ") + "  \(operation.waitsFor)"
    }
}
