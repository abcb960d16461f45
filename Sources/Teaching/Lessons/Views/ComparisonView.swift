import Browser
import Checking
import Graphics
import Support
import Terminal

/// A lesson's runs: their timelines, and under those the story so far or the results.
struct ComparisonView {
    /// The titles, the axis, the server's line and the legend.
    private static let rowsAroundLanes: Int = 4
    private static let leastLanes: Int = 5
    /// For the story, while it runs.
    private static let rowsWhileRunning: Int = 8
    /// Most lessons take about this many beats, so their scale does not change while they run.
    private static let usualBeats: Double = 4

    let comparison: Comparison
    let size: CellSize

    /// The explanation follows the results, and lanes give way so that it is in view.
    func lines(explanation: [StyledText], pointers: [StyledText]) -> [StyledText] {
        guard comparison.isOver else {
            let lines = timelines(leaving: Self.rowsWhileRunning) + ["", status]
            return lines + story(rows: max(0, size.rows - lines.count))
        }
        let ending = [""] + results + [""] + explanation
        // The last row says that there is more.
        var lines = timelines(leaving: ending.count + 1) + ending + pointers
        let logs = comparison.sides.flatMap { side in [StyledText(""), side.version.badge] + log(of: side) }
        // Either all of the logs are in view, or they begin below the screen.
        let fits = lines.count + logs.count <= size.rows
        while !fits, lines.count < size.rows - 1 { lines.append("") }
        return lines + logs
    }

    private func timelines(leaving rowsBelow: Int) -> [StyledText] {
        let columns = comparison.sides.compactMap { side -> Timelines.Column? in
            guard let scene = side.recording.scenes.last else { return nil }
            let isLive = side.recording.ending == nil
            return Timelines.Column(title: title(of: side, in: scene), scene: scene, isLive: isLive)
        }
        let beat = Setup(comparison.settings, cue: comparison.cue).beat
        let leastSpan = comparison.isOver ? beat : Self.usualBeats * beat
        let mostLanes = max(Self.leastLanes, size.rows - Self.rowsAroundLanes - rowsBelow)
        return Timelines(columns, leastSpan: leastSpan).lines(width: size.columns, mostLanes: mostLanes)
    }

    /// The spinner and the clock move only when the run's own main thread is free.
    private func title(of side: Comparison.Side, in scene: SceneRecord) -> StyledText {
        guard side.recording.ending == nil else { return side.version.badge + tableLabel(of: side.version) }
        let clock = Format.decimal(scene.lastFrame, places: 2)
        return side.version.badge + " " + .spinner(at: scene.lastFrame) + " \(clock) s"
    }

    private func tableLabel(of version: Version) -> StyledText {
        guard let label = comparison.lesson.table?.labels[version], label != version.rawValue else { return "" }
        return StyledText(" (\(label))")
    }

    private var status: StyledText {
        switch comparison.prompt {
        case .step(let words): StyledText("Press Enter to \(words).", .busy)
        case .cancel(let words) where comparison.cue == .key: StyledText("Press Space when you like: \(words)", .busy)
        case .cancel, nil: ""
        }
    }

    private func story(rows: Int) -> [StyledText] {
        guard let side = comparison.sides.last, let scene = side.recording.scenes.last else { return [] }
        guard comparison.lesson.showsJobTables else { return log(of: side).suffix(rows) }
        return JobTables(of: scene).lines(in: CellSize(columns: size.columns, rows: rows))
    }

    private var results: [StyledText] {
        if let table = comparison.lesson.table {
            return table.lines(for: comparison.sides).map { StyledText($0, .bold) }
        }
        let labelWidth = (comparison.sides.map(\.version.rawValue.count).max() ?? 0) + 2
        return comparison.sides.flatMap { side in
            var label = StyledText(side.version.rawValue, Style(side.version.colour))
            // Foundation's warning is half of what there is to see in a crash.
            let printed = side.recording.scenes.flatMap(\.log).filter(\.wasPrinted).map { StyledText($0.text, .busy) }
            var lines: [StyledText] = []
            for text in printed + side.result.map({ StyledText($0, .bold) }) {
                lines += text.paragraph(width: size.columns, after: label.padded(to: labelWidth))
                label = ""
            }
            return lines
        }
    }

    private func log(of side: Comparison.Side) -> [StyledText] {
        side.recording.scenes.flatMap(\.log).flatMap { $0.lines(width: size.columns) }
    }
}

extension Version {
    fileprivate var colour: Color {
        switch self {
        case .broken: .red
        case .flag: .yellow
        case .mended: .green
        case .library: .cyan
        }
    }

    fileprivate var badge: StyledText { StyledText(" \(self) ", Style(colour, [.reverse, .bold])) }
}

extension JobTables {
    fileprivate init(of scene: SceneRecord) {
        let requests = scene.requests.values
        let running = requests.filter { $0.visit.state == .sending }.sorted { $0.began < $1.began }
        let completed = requests.filter { $0.visit.state == .sent }.sorted { $0.lastHeard > $1.lastHeard }
        self.init(
            running: running.map { Running(name: $0.visit.name, fraction: $0.visit.fraction) },
            completed: completed.map { Completed(name: $0.visit.name, ending: .took($0.lastHeard - $0.began)) })
    }
}
