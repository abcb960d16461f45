import Graphics

/// An area of the screen, in cells. Its sides are never negative, so layouts survive any terminal size.
package struct Rect: Hashable, Sendable {
    package static let empty: Rect = Rect(x: 0, y: 0, width: 0, height: 0)

    package let x: Int
    package let y: Int
    package let width: Int
    package let height: Int

    package init(x: Int, y: Int, width: Int, height: Int) {
        self.x = x
        self.y = y
        self.width = max(0, width)
        self.height = max(0, height)
    }

    package init(_ size: CellSize) {
        self.init(x: 0, y: 0, width: size.columns, height: size.rows)
    }

    package var right: Int { x + width }
    package var bottom: Int { y + height }
    package var size: CellSize { CellSize(columns: width, rows: height) }
    package var cellCount: Int { width * height }
    package var isEmpty: Bool { size.isEmpty }

    package func inset(left: Int = 0, top: Int = 0, right: Int = 0, bottom: Int = 0) -> Rect {
        Rect(x: x + left, y: y + top, width: width - left - right, height: height - top - bottom)
    }

    /// One line, counted from the top; empty if there is no such line.
    package func line(_ number: Int) -> Rect {
        let exists = (0..<height).contains(number)
        return Rect(x: x, y: y + number, width: width, height: exists ? 1 : 0)
    }

    package func left(_ columns: Int) -> Rect { Rect(x: x, y: y, width: min(columns, width), height: height) }
    package func top(_ rows: Int) -> Rect { Rect(x: x, y: y, width: width, height: min(rows, height)) }

    /// An area of that size in the middle of this one, cut down if it does not fit.
    package func centering(_ size: CellSize) -> Rect {
        let columns = min(size.columns, width)
        let rows = min(size.rows, height)
        return Rect(x: x + (width - columns) / 2, y: y + (height - rows) / 2, width: columns, height: rows)
    }

    package func contains(x: Int, y: Int) -> Bool {
        (self.x..<right).contains(x) && (self.y..<bottom).contains(y)
    }

    package func intersection(_ other: Rect) -> Rect {
        let left = max(x, other.x)
        let top = max(y, other.y)
        return Rect(x: left, y: top, width: min(right, other.right) - left, height: min(bottom, other.bottom) - top)
    }

    package func overlaps(_ other: Rect) -> Bool {
        !intersection(other).isEmpty
    }
}
