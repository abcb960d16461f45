import Support

/// The selection and the scroll position, as places in the order that rows are shown in.
package struct Viewport: Equatable, Sendable {
    package private(set) var selected: Int = 0
    package private(set) var topLine: Int = 0
    package private(set) var count: Int = 0
    /// How many lines of places are in view. The list has one place in a line, and the grid has `columns`.
    package private(set) var lines: Int = 1
    private(set) var columns: Int = 1

    package var visible: Range<Int> {
        let first = topLine * columns
        return (first..<first + lines * columns).clamped(to: 0..<count)
    }

    var selectedLine: Int { selected / columns }

    package var lineCount: Int { count.dividedRoundingUp(by: columns) }

    mutating func fit(count: Int, lines: Int, columns: Int) {
        let topPlace = topLine * self.columns
        self.count = count
        self.lines = max(1, lines)
        self.columns = max(1, columns)
        topLine = topPlace / self.columns
        select(selected)
    }

    /// Scrolls no further than it takes to show the selection.
    mutating func select(_ place: Int) {
        selected = place.clamped(to: 0...max(0, count - 1))
        let topsThatShowIt = (selectedLine - lines + 1)...selectedLine
        let topsThatFillTheView = 0...max(0, lineCount - lines)
        topLine = topLine.clamped(to: topsThatShowIt).clamped(to: topsThatFillTheView)
    }

    /// Moves the view and the selection together.
    mutating func scroll(lines distance: Int) {
        topLine += distance
        select(selected + distance * columns)
    }
}
