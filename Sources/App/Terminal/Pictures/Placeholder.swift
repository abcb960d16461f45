import Graphics

/// kitty's Unicode placeholders: text that stands for part of a picture, and so passes through ncurses and tmux.
package enum Placeholder {
    /// The protocol's combining marks for 0, 1, 2 and so on, as runs: the first of each, and its length.
    private static let runs: KeyValuePairs<UInt32, UInt32> = [
        0x305: 1, 0x30D: 2, 0x310: 1, 0x312: 1, 0x33D: 3, 0x346: 1, 0x34A: 3, 0x350: 3, 0x357: 1, 0x35B: 1, 0x363: 13,
        0x483: 5,
        0x592: 4, 0x597: 3, 0x59C: 6, 0x5A8: 2, 0x5AB: 2, 0x5AF: 1, 0x5C4: 1, 0x610: 8, 0x657: 5, 0x65D: 2, 0x6D6: 7,
        0x6DF: 4,
        0x6E4: 1, 0x6E7: 2, 0x6EB: 2, 0x730: 1, 0x732: 2, 0x735: 2, 0x73A: 1, 0x73D: 1, 0x73F: 3, 0x743: 1, 0x745: 1,
        0x747: 1,
        0x749: 2, 0x7EB: 7, 0x7F3: 1, 0x816: 4, 0x81B: 9, 0x825: 3, 0x829: 5, 0x951: 1, 0x953: 2, 0xF82: 2, 0xF86: 2,
        0x135D: 3,
        0x17DD: 1, 0x193A: 1, 0x1A17: 1, 0x1A75: 8, 0x1B6B: 1, 0x1B6D: 7, 0x1CD0: 3, 0x1CDA: 2, 0x1CE0: 1, 0x1DC0: 2,
        0x1DC3: 7,
        0x1DCB: 2, 0x1DD1: 22, 0x1DFE: 1, 0x20D0: 2, 0x20D4: 4, 0x20DB: 2, 0x20E1: 1, 0x20E7: 1, 0x20E9: 1, 0x20F0: 1,
        0x2CEF: 3, 0x2DE0: 32,
    ]

    package static let marks: [UInt32] = runs.flatMap { $0..<$0 + $1 }
    /// An id's low bytes are the text's colour and its top byte a mark. Colours 1 to 7, and marks that old tables of
    /// Unicode know, survive any terminal in between.
    static let ids: [Int] = marks.indices.filter { Unicode.Scalar(marks[$0])?.properties.age?.major ?? 99 < 5 }.flatMap
    { top in (1...7).map { top << 24 | $0 } }

    static func line(id: Int, row: Int, width: Int) -> StyledText {
        StyledText(
            cells: marks.prefix(row < marks.count ? width : 0).map { column in
                var cell = Cell("\u{10EEEE}", Style(Color(number: Int32(id & 7))))
                (cell.scalars.y, cell.scalars.z, cell.scalars.w) = (marks[row], column, marks[id >> 24])
                return cell
            })
    }
}
