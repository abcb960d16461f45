import Support
import Terminal

/// So much time across so many cells.
struct TimeScale {
    /// The times between two labels of the axis that read well.
    private static let steps: [Seconds] = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 60, 120, 600, 3600]
    /// A label such as "0.5 s", and some line after it.
    private static let leastCellsForLabel: Double = 7

    let span: Seconds
    let width: Int

    private var cellTime: Seconds { span / Double(width) }

    func cell(at time: Seconds) -> Int {
        Int((time / cellTime).clamped(to: 0...Double(width)))
    }

    func middle(of cell: Int) -> Seconds {
        (Double(cell) + 0.5) * cellTime
    }

    /// Each label starts in the cell of its time.
    var axis: StyledText {
        let step = Self.steps.first { $0 / cellTime >= Self.leastCellsForLabel } ?? span
        var line = "0"
        for time in stride(from: step, to: span, by: step) {
            let label = Format.decimal(time, places: step < 1 ? 1 : 0) + " s"
            guard cell(at: time) + label.count <= width else { break }
            line = line.padded(to: cell(at: time), with: "─") + label
        }
        return StyledText(line.padded(to: width, with: "─"), .faint)
    }
}
