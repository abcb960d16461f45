import Graphics
import Platform
import Support

extension StyledText {
    /// What a cell has in the slots that it does not use.
    static let noScalar: UInt32 = 0

    private static let zeroWidthJoiner: Unicode.Scalar = "\u{200D}"

    /// The interface's own symbols, for a locale without them.
    private static let asciiStandIns: [Unicode.Scalar: Unicode.Scalar] = [
        "○": "o", "◐": "+", "●": "*", "✗": "x", "✓": "v", "·": "-", "–": "-", "…": "~", "×": "x",
        "┊": "|", "│": "|", "┃": ">", "─": "-", "━": "=", "╺": "=", "╱": "/", "▏": "|",
        "░": ".", "▒": "%", "█": "#", "╭": "+", "╮": "+", "╰": "+", "╯": "+",
        "←": "<", "→": ">", "↑": "^", "↓": "v", "▸": ">",
        "⠋": "|", "⠙": "/", "⠹": "-", "⠸": "\\", "⠼": "|", "⠴": "/", "⠦": "-", "⠧": "\\",
    ]

    package mutating func append(_ scalar: Unicode.Scalar, _ style: Style) {
        let isPrintableASCII = scalar >= " " && scalar <= "~"
        if isPrintableASCII {
            cells.append(Cell(scalar, style))
        } else if !Self.altersEmoji(scalar) {
            appendByWidth(scalar.harmlessStandIn ?? scalar, style)
        }
    }

    /// Terminals disagree on the width of joined and restyled emoji, but agree on their parts.
    private static func altersEmoji(_ scalar: Unicode.Scalar) -> Bool {
        scalar == zeroWidthJoiner || scalar.properties.isVariationSelector || scalar.properties.isEmojiModifier
    }

    private mutating func appendByWidth(_ scalar: Unicode.Scalar, _ style: Style) {
        switch System.width(of: scalar) {
        case 0:
            combine(scalar)
        case 1:
            cells.append(Cell(scalar, style))
        case 2:
            let rightHalf = Cell("\0", style)
            cells.append(Cell(scalar, style))
            cells.append(rightHalf)
        default:
            cells.append(Cell(Self.asciiStandIns[scalar] ?? "?", style))
        }
    }

    /// Adds a mark to the last character, if there is one and it has room.
    private mutating func combine(_ mark: Unicode.Scalar) {
        guard mark.properties.generalCategory != .format else { return }
        guard let base = cells.lastIndex(where: { !$0.isRightHalf }) else { return }
        let scalars = cells[base].scalars
        guard let freeSlot = scalars.indices.first(where: { scalars[$0] == Self.noScalar }) else { return }
        cells[base].scalars[freeSlot] = mark.value
    }
}
