import Graphics
import Platform
import Support

extension Style {
    // Only the terminal's own colours, so that they suit its theme.
    package static let plain: Style = Style()
    package static let bold: Style = Style(.standard, .bold)
    package static let faint: Style = Style(.standard, .dim)
    package static let accent: Style = Style(.cyan)
    package static let heading: Style = Style(.cyan, .bold)
    package static let badge: Style = Style(.standard, [.reverse, .bold])
    package static let good: Style = Style(.green)
    package static let busy: Style = Style(.yellow)
    package static let bad: Style = Style(.red)
    package static let marked: Style = Style(.magenta, .bold)
}

/// A line of text as the cells it will take. Control characters cannot get in.
package struct StyledText: ExpressibleByStringInterpolation, Equatable, Sendable {
    /// The interface's own symbols, for a locale without them.
    private static let asciiStandIns: [Unicode.Scalar: Unicode.Scalar] = Dictionary(
        uniqueKeysWithValues: zip(
            "┊○◐●✗✓·–…×│┃─━╺░▒█╱╭╮╰╯←→↑↓▸▏⠋⠙⠹⠸⠼⠴⠦⠧".unicodeScalars,
            #"|o+*xv--~x|>-==.%#/++++<>^v>||/-\|/-\"#.unicodeScalars))

    package var cells: [Cell] = []

    package init(_ text: String, _ style: Style = .plain) {
        for scalar in text.unicodeScalars { append(scalar, style) }
    }

    package init(stringLiteral text: String) {
        self.init(text)
    }

    package init(cells: some Sequence<Cell>) {
        self.cells = Array(cells)
    }

    package var width: Int { cells.count }

    package var string: String {
        String(
            String.UnicodeScalarView(
                cells.flatMap { cell in (0..<4).map { cell.scalars[$0] } }.filter { $0 != 0 }.compactMap(
                    Unicode.Scalar.init)))
    }

    package static func + (left: StyledText, right: StyledText) -> StyledText {
        StyledText(cells: left.cells + right.cells)
    }

    package static func += (left: inout StyledText, right: StyledText) {
        left.cells += right.cells
    }

    package static func joining(_ parts: [StyledText], with separator: StyledText = StyledText(" · ", .faint))
        -> StyledText
    {
        StyledText(cells: parts.map(\.cells).joined(separator: separator.cells))
    }

    package mutating func append(_ original: Unicode.Scalar, _ style: Style) {
        if (0x20..<0x7F).contains(original.value) { return cells.append(Cell(original, style)) }
        // Terminals disagree on the width of joined and restyled emoji, but agree on their parts.
        if original.value == 0x200D || original.properties.isVariationSelector || original.properties.isEmojiModifier {
            return
        }
        let scalar = original.harmlessStandIn ?? original
        switch System.width(of: scalar) {
        case 0: combine(scalar)
        case 1: cells.append(Cell(scalar, style))
        case 2: cells += [Cell(scalar, style), Cell("\0", style)]
        default: cells.append(Cell(Self.asciiStandIns[scalar] ?? "?", style))
        }
    }

    package func truncated(to limit: Int) -> StyledText {
        guard width > limit else { return self }
        guard limit > 0 else { return "" }
        let end = cells[limit - 1].isRightHalf ? limit - 2 : limit - 1
        return StyledText(cells: cells[..<end]) + StyledText("…", cells[end].style)
    }

    package func padded(to limit: Int) -> StyledText {
        StyledText(cells: cells + Array(repeating: .blank, count: max(0, limit - width)))
    }

    /// Breaks at spaces where it can.
    package func wrapped(to limit: Int) -> [StyledText] {
        guard limit > 1 else { return [self] }
        var lines: [StyledText] = []
        var rest = cells[...]
        while rest.count > limit {
            let hardEnd = rest.startIndex + limit
            let space = rest[(rest.startIndex + limit / 2)...hardEnd].lastIndex { $0.scalars.x == 0x20 }
            let end = space ?? (rest[hardEnd].isRightHalf ? hardEnd - 1 : hardEnd)
            lines.append(StyledText(cells: rest[..<end]))
            rest = rest[(space == nil ? end : end + 1)...]
        }
        return lines + [StyledText(cells: rest)]
    }

    private mutating func combine(_ mark: Unicode.Scalar) {
        guard mark.properties.generalCategory != .format, let base = cells.lastIndex(where: { !$0.isRightHalf }),
            let free = (1..<4).first(where: { cells[base].scalars[$0] == 0 })
        else { return }
        cells[base].scalars[free] = mark.value
    }
}
