import Graphics

/// A line of text as the cells it will take. Control characters cannot get in.
package struct StyledText: ExpressibleByStringInterpolation, Equatable, Sendable {
    package var cells: [Cell] = []

    package init(_ text: String, _ style: Style = .plain) {
        for scalar in text.unicodeScalars {
            append(scalar, style)
        }
    }

    package init(stringLiteral text: String) {
        self.init(text)
    }

    package init(cells: some Sequence<Cell>) {
        self.cells = Array(cells)
    }

    package var width: Int { cells.count }

    package var string: String {
        var text = ""
        for cell in cells {
            for slot in cell.scalars.indices where cell.scalars[slot] != Self.noScalar {
                if let scalar = Unicode.Scalar(cell.scalars[slot]) { text.unicodeScalars.append(scalar) }
            }
        }
        return text
    }

    package static func + (left: StyledText, right: StyledText) -> StyledText {
        StyledText(cells: left.cells + right.cells)
    }

    package static func += (left: inout StyledText, right: StyledText) {
        left.cells += right.cells
    }

    package static func joining(
        _ parts: [StyledText], with separator: StyledText = StyledText(" · ", .faint)
    ) -> StyledText {
        StyledText(cells: parts.map(\.cells).joined(separator: separator.cells))
    }

    /// Ends with an ellipsis if anything was cut off.
    package func truncated(to limit: Int) -> StyledText {
        guard width > limit else { return self }
        guard limit > 0 else { return "" }
        let end = startOfCharacter(at: limit - 1)
        return StyledText(cells: cells[..<end]) + StyledText("…", cells[end].style)
    }

    package func padded(to limit: Int) -> StyledText {
        StyledText(cells: cells + Array(repeating: .blank, count: max(0, limit - width)))
    }

    /// Breaks at spaces where it can.
    package func wrapped(to limit: Int) -> [StyledText] {
        guard limit > 1 else { return [self] }
        var lines: [StyledText] = []
        var start = 0
        while width - start > limit {
            // A space in the first half would leave too short a line.
            let secondHalf = cells[(start + limit / 2)...(start + limit)]
            if let space = secondHalf.lastIndex(where: Self.isSpace) {
                lines.append(StyledText(cells: cells[start..<space]))
                start = space + 1
            } else {
                let end = startOfCharacter(at: start + limit)
                lines.append(StyledText(cells: cells[start..<end]))
                start = end
            }
        }
        lines.append(StyledText(cells: cells[start...]))
        return lines
    }

    private func startOfCharacter(at index: Int) -> Int {
        cells[index].isRightHalf ? index - 1 : index
    }

    private static func isSpace(_ cell: Cell) -> Bool {
        cell.scalars[0] == UInt8(ascii: " ")
    }
}
