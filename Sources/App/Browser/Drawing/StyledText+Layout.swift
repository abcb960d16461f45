import Graphics
import ScreenBasics
import Terminal

extension StyledText {
    /// No screen shows more, and a name can be megabytes long.
    private static let longestFromList: Int = 1000

    /// Text from a list, however long.
    static func clipped(_ text: String, _ style: Style = .plain) -> StyledText {
        let kept = String(text.unicodeScalars.prefix(longestFromList))
        return StyledText(kept.utf8.count < text.utf8.count ? kept + "…" : kept, style)
    }

    /// Two columns of lines, of which the second starts at `column`.
    static func sideBySide(_ left: [StyledText], _ right: [StyledText], at column: Int) -> [StyledText] {
        (0..<max(left.count, right.count)).map { number in
            let first = number < left.count ? left[number] : ""
            let second = number < right.count ? right[number] : ""
            return first.padded(to: column) + second
        }
    }
}

extension [StyledText] {
    /// Indented, with a name before the first.
    func labelled(_ name: String, width: Int) -> [StyledText] {
        enumerated().map { number, line in
            StyledText.clipped(number == 0 ? name : "", .faint).truncated(to: width - 1).padded(to: width) + line
        }
    }

    /// The first lines, with a sign on the last if there were more.
    func cut(to size: CellSize) -> [StyledText] {
        guard count > size.rows else { return self }
        var kept = Array(prefix(Swift.max(0, size.rows)))
        if let last = kept.popLast() { kept.append((last + "…").truncated(to: size.columns)) }
        return kept
    }
}

extension Canvas {
    /// Wraps the text, and puts the block of lines in the middle of the area.
    mutating func write(_ text: StyledText, centredIn area: Rect) {
        let lines = text.wrapped(to: area.width)
        let size = CellSize(columns: lines.map(\.width).max() ?? 0, rows: lines.count)
        write(lines, in: area.centering(size))
    }
}
