import Checking
import Support
import Terminal

/// The lanes of one or more scenes side by side, on one scale of time, with an axis and a legend.
package struct Timelines {
    package struct Column {
        let title: StyledText
        let scene: SceneRecord
        /// How far its time has got.
        let end: Seconds

        package init(title: StyledText, scene: SceneRecord, isLive: Bool) {
            self.title = title
            self.scene = scene
            end = isLive ? scene.now : scene.lastEvent
        }
    }

    private static let gap: String = "  "
    private static let serverLabel: String = "server saw"
    private static let widestLabel: Int = 14
    /// The scale stays within these steps, so that it does not shift with every frame.
    private static let spanGrowth: Double = 1.25

    private let columns: [Column]
    private let laneNames: [String]
    private let span: Seconds

    /// The time across is at least `leastSpan`.
    package init(_ columns: [Column], leastSpan: Seconds) {
        self.columns = columns
        var names: [String] = []
        for lane in columns.flatMap(\.scene.lanes) where !lane.changes.isEmpty && !names.contains(lane.name) {
            names.append(lane.name)
        }
        laneNames = names
        let longest = columns.map(\.end).max() ?? 0
        var span = leastSpan
        while span < longest * 1.05 { span *= Self.spanGrowth }
        self.span = span
    }

    package func lines(width: Int, mostLanes: Int) -> [StyledText] {
        let labels = laneNames + [Self.serverLabel]
        let labelWidth = min(Self.widestLabel, labels.map(\.count).max() ?? 0)
        let room = width - labelWidth - Self.gap.count * columns.count
        let scale = TimeScale(span: span, width: max(1, room / max(1, columns.count)))

        func row(_ label: StyledText, _ cell: (Column) -> StyledText) -> StyledText {
            let cells = columns.map { cell($0).truncated(to: scale.width).padded(to: scale.width) }
            let start = label.truncated(to: labelWidth).padded(to: labelWidth)
            return .joining([start] + cells, with: StyledText(Self.gap))
        }

        let lanes = laneNames.map { name in row(StyledText(name)) { Track(of: name, in: $0, on: scale).text } }
        var lines = [row("", \.title)] + Self.shorten(lanes, to: mostLanes)
        lines.append(row("") { _ in scale.axis })
        if columns.contains(where: { !$0.scene.requests.isEmpty }) {
            lines.append(row(StyledText(Self.serverLabel, .faint)) { Self.serverSaw($0.scene, width: scale.width) })
        }
        return lines + [legend]
    }

    /// The middle gives way, since the last lanes show how long the latest work had to wait.
    private static func shorten(_ lanes: [StyledText], to count: Int) -> [StyledText] {
        guard lanes.count > count else { return lanes }
        let first = Array(lanes.prefix(count / 2))
        let last = Array(lanes.suffix((count - 1) / 2))
        let hiddenCount = lanes.count - first.count - last.count
        return first + [StyledText("… \(hiddenCount) more", .faint)] + last
    }

    /// Only the marks that are in use.
    private var legend: StyledText {
        let lanes = columns.flatMap(\.scene.lanes)
        let used = lanes.flatMap(\.changes).map(\.doing)
        var marks = Mark.all.filter { used.contains($0.doing) }.map(\.mark)
        if columns.contains(where: { !$0.scene.cancels.isEmpty }) || lanes.contains(where: { !$0.cancels.isEmpty }) {
            marks.append(.cancel)
        }
        return .joining(marks.map { $0.glyph + StyledText(" " + $0.meaning, .faint) }, with: "  ")
    }

    private static func serverSaw(_ scene: SceneRecord, width: Int) -> StyledText {
        let visits = scene.requests.values.map(\.visit)
        let hangUps = "\(visits.count { $0.state == .hungUp }) of \(visits.count) hang up"
        let whole = hangUps + ", sent " + Format.bytes(visits.map(\.bytesSent).reduce(0, +))
        return StyledText(whole.count <= width ? whole : hangUps)
    }
}
