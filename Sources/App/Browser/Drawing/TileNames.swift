import BrowserModel
import Graphics
import Terminal

/// Cuts a name to the width of a tile, so that what tells it from the others on screen is kept.
struct TileNames {
    /// With this much room, a third of it goes to the name's first letters as well.
    private static let leastWidthForStart: Int = 9
    /// Names are clipped to this anyway.
    private static let longestCompared: Int = 1000

    /// For each name, in cells: where it first differs from all others, and where that word or number ends.
    private var tellingWidths: [String: (firstDifference: Int, endOfWord: Int)] = [:]

    init(_ names: [String]) {
        // In order, a name's closest likeness is beside it.
        let sorted = Set(names).sorted()
        let letters = sorted.map { Array($0.prefix(Self.longestCompared)) }
        for (index, name) in sorted.enumerated() {
            let own = letters[index]
            let neighbours = [index - 1, index + 1].filter(sorted.indices.contains)
            let shared = neighbours.map { zip(own, letters[$0]).prefix { $0 == $1 }.count }.max() ?? 0
            let word = own[shared...].prefix(while: \.isInWord)
            let sharedWidth = StyledText(String(own[..<shared])).width
            tellingWidths[name] = (sharedWidth, sharedWidth + max(1, StyledText(String(word)).width))
        }
    }

    init(of items: [RowsInView.Item]) {
        var names: [String] = []
        for case .here(let row) in items.map(\.content) { names.append(row.name) }
        self.init(names)
    }

    /// `text` is the name as it is styled.
    func fitting(_ text: StyledText, of name: String, to width: Int) -> StyledText {
        guard text.width > width, width > 1, let telling = tellingWidths[name] else { return text }
        // The usual cut puts its ellipsis in the last cell.
        guard telling.firstDifference >= width - 1 else { return text }

        var start = text.cells.prefix(width >= Self.leastWidthForStart ? width / 3 : 0)
        if text.cells[start.endIndex].isRightHalf { start = start.dropLast() }
        let room = width - start.count - 1
        var end = min(telling.endOfWord, telling.firstDifference + room, text.width)
        if end < text.width, text.cells[end].isRightHalf { end -= 1 }
        let earliest = max(0, end - room)
        // Half a word is noise, unless it is the one that differs.
        let wordStart = (earliest..<end).first { $0 <= telling.firstDifference && Self.startsWord($0, in: text) }
        let part = text.cells[(wordStart ?? earliest)..<end].drop(while: \.isRightHalf)
        return StyledText(cells: start) + StyledText("…", .faint) + StyledText(cells: part)
    }

    private static func startsWord(_ index: Int, in text: StyledText) -> Bool {
        func isInWord(_ cell: Cell) -> Bool {
            Unicode.Scalar(cell.scalars.x).map(Character.init)?.isInWord ?? false
        }
        return isInWord(text.cells[index]) && (index == 0 || !isInWord(text.cells[index - 1]))
    }
}

extension Character {
    fileprivate var isInWord: Bool { isLetter || isNumber }
}
