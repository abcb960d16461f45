import Support

/// The selection and the scroll position, as places in the order that rows are shown in.
package struct Viewport: Equatable {
    package private(set) var selected: Int = 0
    private(set) var topLine: Int = 0
    private(set) var count: Int = 0
    private(set) var lines: Int = 1
    private(set) var columns: Int = 1

    package init() {}

    package var visible: Range<Int> { (topLine * columns..<(topLine + lines) * columns).clamped(to: 0..<count) }
    var lineCount: Int { (count + columns - 1) / columns }

    package mutating func fit(count: Int, lines: Int, columns: Int) {
        topLine = topLine * self.columns / max(1, columns)
        (self.count, self.lines, self.columns) = (count, max(1, lines), max(1, columns))
        select(selected)
    }

    /// Scrolls no further than it takes to show the selection.
    package mutating func select(_ place: Int) {
        selected = place.clamped(to: 0...max(0, count - 1))
        let line = selected / columns
        topLine = topLine.clamped(to: line - lines + 1...line).clamped(to: 0...max(0, lineCount - lines))
    }

    /// Moves the view and the selection together.
    package mutating func scroll(lines distance: Int) {
        topLine += distance
        select(selected + distance * columns)
    }
}
