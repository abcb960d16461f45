import Graphics
import ScreenBasics

/// kitty's Unicode placeholders: text that stands for part of a picture, and so passes through ncurses and tmux.
///
/// A cell's colour gives the low bytes of the picture's id. Three combining marks give the row, the column and the
/// top byte of the id.
package enum Placeholder {
    private static let character: Unicode.Scalar = "\u{10EEEE}"
    private static let topByteShift: Int = 24
    private static let colorMask: Int = 0xFF_FFFF
    /// These colours, and marks that old tables of Unicode know, survive any terminal in between.
    private static let safeColors: ClosedRange<Int> = 1...7
    private static let newestSafeUnicode: Int = 4

    /// `marks`, as runs: the first of each, and its length.
    private static let runs: KeyValuePairs<UInt32, UInt32> = [
        0x305: 1, 0x30D: 2, 0x310: 1, 0x312: 1, 0x33D: 3, 0x346: 1, 0x34A: 3, 0x350: 3, 0x357: 1,
        0x35B: 1, 0x363: 13, 0x483: 5, 0x592: 4, 0x597: 3, 0x59C: 6, 0x5A8: 2, 0x5AB: 2, 0x5AF: 1,
        0x5C4: 1, 0x610: 8, 0x657: 5, 0x65D: 2, 0x6D6: 7, 0x6DF: 4, 0x6E4: 1, 0x6E7: 2, 0x6EB: 2,
        0x730: 1, 0x732: 2, 0x735: 2, 0x73A: 1, 0x73D: 1, 0x73F: 3, 0x743: 1, 0x745: 1, 0x747: 1,
        0x749: 2, 0x7EB: 7, 0x7F3: 1, 0x816: 4, 0x81B: 9, 0x825: 3, 0x829: 5, 0x951: 1, 0x953: 2,
        0xF82: 2, 0xF86: 2, 0x135D: 3, 0x17DD: 1, 0x193A: 1, 0x1A17: 1, 0x1A75: 8, 0x1B6B: 1, 0x1B6D: 7,
        0x1CD0: 3, 0x1CDA: 2, 0x1CE0: 1, 0x1DC0: 2, 0x1DC3: 7, 0x1DCB: 2, 0x1DD1: 22, 0x1DFE: 1, 0x20D0: 2,
        0x20D4: 4, 0x20DB: 2, 0x20E1: 1, 0x20E7: 1, 0x20E9: 1, 0x20F0: 1, 0x2CEF: 3, 0x2DE0: 32,
    ]

    /// The protocol's combining marks for 0, 1, 2 and so on.
    package static let marks: [UInt32] = runs.flatMap { first, length in first..<first + length }

    /// The ids that a placeholder can safely name.
    static let ids: [Int] = {
        var ids: [Int] = []
        for (topByte, mark) in marks.enumerated() where isSafe(mark) {
            for color in safeColors {
                ids.append(topByte << topByteShift | color)
            }
        }
        return ids
    }()

    /// One row of a picture. Rows and columns beyond the last mark are left out.
    static func line(id: Int, row: Int, width: Int) -> StyledText {
        guard row < marks.count else { return "" }
        var cell = Cell(character, Style(Color(number: Int32(id & colorMask))))
        let rowMark = marks[row]
        let idMark = marks[id >> topByteShift]
        var cells: [Cell] = []
        cells.reserveCapacity(width)
        for columnMark in marks.prefix(width) {
            cell.scalars = SIMD4(character.value, rowMark, columnMark, idMark)
            cells.append(cell)
        }
        return StyledText(cells: cells)
    }

    private static func isSafe(_ mark: UInt32) -> Bool {
        guard let version = Unicode.Scalar(mark)?.properties.age else { return false }
        return version.major <= newestSafeUnicode
    }
}

extension Canvas {
    mutating func writePlaceholders(id: Int, in area: Rect) {
        for row in 0..<area.height {
            write(Placeholder.line(id: id, row: row, width: area.width), in: area.line(row))
        }
    }
}
