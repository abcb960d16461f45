import Graphics
import ScreenBasics
import Support

extension StyledText {
    /// How often a spinner moves, and so how often a busy screen is redrawn.
    package static let spinnerStep: Seconds = 0.1
    private static let spinnerFrames: [Character] = Array("⠋⠙⠹⠸⠼⠴⠦⠧")

    package static func spinner(at time: Seconds) -> StyledText {
        let step = Int(time / spinnerStep)
        return StyledText(String(spinnerFrames[step % spinnerFrames.count]), .accent)
    }

    package static func progressBar(_ fraction: Double, width: Int) -> StyledText {
        let width = max(0, width)
        let doneWidth = Int(fraction.clamped(to: 0...1) * Double(width))
        let done = StyledText(String(repeating: "━", count: doneWidth), .accent)
        let toDo = StyledText(String(repeating: "─", count: width - doneWidth), .faint)
        return done + toDo
    }

    /// Keys and what they do, such as "r retry   q quit".
    package static func hints(_ hints: [(key: String, meaning: String)]) -> StyledText {
        let parts = hints.map { key, meaning in StyledText(key, .heading) + StyledText(" " + meaning, .faint) }
        return joining(parts, with: "  ")
    }
}

extension Canvas {
    /// A framed box in the middle of the screen, over whatever was there.
    package mutating func drawBox(title: String, lines: [StyledText], widest: Int = 76, border: Style = .accent) {
        let frame = 1
        let margin = frame + 1  // The frame, and a space inside it.
        let titleWidth = title.count + 2  // With a space on each side.
        let longestLine = lines.map(\.width).max() ?? 0
        let wantedWidth = max(titleWidth, longestLine)
        let textWidth = min(wantedWidth, widest, size.columns - 2 * margin)
        let wrapped = lines.flatMap { $0.wrapped(to: textWidth) }
        let box = bounds.centering(CellSize(columns: textWidth + 2 * margin, rows: wrapped.count + 2 * frame))

        drawFrame(box, style: border)
        write(StyledText(" \(title) ", .bold), in: box.line(0).inset(left: margin, right: margin))
        write(wrapped, in: box.inset(left: margin, top: frame, right: margin, bottom: frame))
    }

    /// Also clears what is inside.
    private mutating func drawFrame(_ box: Rect, style: Style) {
        let inside = box.inset(left: 1, right: 1)
        let rule = String(repeating: "─", count: inside.width)
        fill(box, with: StyledText("│", style))
        fill(inside)
        write(StyledText("╭\(rule)╮", style), in: box.line(0))
        write(StyledText("╰\(rule)╯", style), in: box.line(box.height - 1))
    }
}
