package struct Cell: Equatable, Sendable {
    package static let blank: Cell = Cell(" ")

    /// A character and up to three combining marks, then zeros. All zero for the right half of a wide character.
    package var scalars: SIMD4<UInt32>
    package var style: Style

    package init(_ scalar: Unicode.Scalar, _ style: Style = Style()) {
        scalars = SIMD4(scalar.value, 0, 0, 0)
        self.style = style
    }

    package var isRightHalf: Bool { scalars.x == 0 }
}

package struct CellSize: Hashable, Sendable {
    package let columns: Int
    package let rows: Int

    package init(columns: Int, rows: Int) {
        self.columns = columns
        self.rows = rows
    }

    package var isEmpty: Bool { columns <= 0 || rows <= 0 }
}
