import ScreenBasics
import Support
import Terminal

/// How far down a page is that may be longer than the screen.
package struct Scroll {
    private var offset: Int
    private var height: Int = 1
    private var lineCount: Int = .max

    package init(to offset: Int = 0) {
        self.offset = offset
    }

    /// All of the screen but its margins, the title and the hints.
    package static func area(in screen: Rect) -> Rect {
        screen.inset(left: 1, top: 1, right: 1, bottom: 1)
    }

    package var linesBelow: Int { max(0, lineCount - height - offset) }

    /// Says how many lines the page has, and how many fit.
    package mutating func fit(lineCount: Int, height: Int) {
        self.lineCount = lineCount
        self.height = height
        move(by: 0)
    }

    package mutating func handle(_ key: Key) {
        // One line stays in view across a turn, to show where it joins.
        let page = max(1, height - 1)
        switch key {
        case .down: move(by: 1)
        case .up: move(by: -1)
        case .pageDown: move(by: page)
        case .pageUp: move(by: -page)
        default: break
        }
    }

    package mutating func move(by count: Int) {
        offset = (offset + count).clamped(to: 0...max(0, lineCount - height))
    }

    /// If there is more below, the last line says so.
    package func visible(_ lines: [StyledText]) -> [StyledText] {
        let shown = Array(lines.dropFirst(offset).prefix(height))
        guard linesBelow > 0 else { return shown }
        return shown.dropLast() + [.hints([("↓", "\(linesBelow + 1) more lines")])]
    }
}
