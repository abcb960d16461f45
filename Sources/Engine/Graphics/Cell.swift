import Imaging
import Support

package enum ColorDepth: Sendable {
    case none, eight, sixteen, indexed, direct
}

/// A colour as ncurses numbers it: 0xRRGGBB at direct depth, otherwise an index. 0 to 7 are the palette's at any depth.
package struct Color: Hashable, Sendable {
    package static let standard: Color = Color(number: -1)
    package static let red: Color = Color(number: 1)
    package static let green: Color = Color(number: 2)
    package static let yellow: Color = Color(number: 3)
    package static let blue: Color = Color(number: 4)
    package static let magenta: Color = Color(number: 5)
    package static let cyan: Color = Color(number: 6)

    package let number: Int32

    package init(number: Int32) {
        self.number = number
    }

    /// The blackest blues would be taken for palette colours.
    package init(rgb: Int32) {
        number = rgb < 8 ? rgb | 0x010000 : rgb
    }
}

package struct Style: Hashable, Sendable {
    package struct Emphasis: OptionSet, Hashable, Sendable {
        package static let bold: Emphasis = Emphasis(rawValue: 1)
        package static let dim: Emphasis = Emphasis(rawValue: 2)
        package static let reverse: Emphasis = Emphasis(rawValue: 4)
        package static let underline: Emphasis = Emphasis(rawValue: 8)

        package let rawValue: UInt8

        package init(rawValue: UInt8) {
            self.rawValue = rawValue
        }
    }

    package var foreground: Color
    package var background: Color
    package var emphasis: Emphasis

    package init(_ foreground: Color = .standard, on background: Color = .standard, _ emphasis: Emphasis = []) {
        self.foreground = foreground
        self.background = background
        self.emphasis = emphasis
    }
}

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
