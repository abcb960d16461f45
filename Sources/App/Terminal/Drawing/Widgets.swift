import Graphics
import Support

extension StyledText {
    /// How often a spinner moves, and so how often a busy screen is redrawn.
    package static let spinnerStep: Seconds = 0.1

    package static func spinner(at time: Seconds) -> StyledText {
        let frames = Array("⠋⠙⠹⠸⠼⠴⠦⠧")
        return StyledText(String(frames[Int(time / spinnerStep) % frames.count]), .accent)
    }

    package static func progressBar(_ fraction: Double, width: Int) -> StyledText {
        let done = Int(fraction.clamped(to: 0...1) * Double(max(0, width)))
        return StyledText(String(repeating: "━", count: done), .accent)
            + StyledText(String(repeating: "─", count: max(0, width - done)), .faint)
    }

    /// Keys and what they do, such as "r retry   q quit".
    package static func hints(_ hints: [(key: String, meaning: String)]) -> StyledText {
        joining(hints.map { StyledText($0.key, .heading) + StyledText(" " + $0.meaning, .faint) }, with: "  ")
    }
}

extension Canvas {
    /// A framed box in the middle of the screen, over whatever was there.
    package mutating func drawBox(title: String, lines: [StyledText], widest: Int = 76, border: Style = .accent) {
        let width = min(widest, size.columns - 4, max(title.count + 2, lines.map(\.width).max() ?? 0))
        let wrapped = lines.flatMap { $0.wrapped(to: width) }
        let box = bounds.centering(CellSize(columns: width + 4, rows: wrapped.count + 2))
        let rule = String(repeating: "─", count: max(0, box.width - 2))
        fill(box, with: StyledText("│", border))
        fill(box.inset(left: 1, right: 1))
        write(StyledText("╭\(rule)╮", border), in: box.line(0))
        write(StyledText("╰\(rule)╯", border), in: box.line(box.height - 1))
        write(StyledText(" \(title) ", .bold), in: box.line(0).inset(left: 2, right: 2))
        write(wrapped, in: box.inset(left: 2, top: 1, right: 2, bottom: 1))
    }
}
