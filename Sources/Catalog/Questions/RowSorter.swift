import Support

/// Puts rows in the order of one field. SQLite could, but takes five times as long. It is for one thread.
///
/// Numbers come before text, and text is in natural order. Rows without a value come last, in either direction.
final class RowSorter {
    private struct NumberKey {
        let number: Double
        /// Tells ids apart that have more digits than `number` holds.
        let whole: Int
        let row: UInt32
    }

    private struct TextKey {
        /// In `textKeys`.
        let start: Int
        let row: UInt32
    }

    /// A few milliseconds' worth.
    private static let comparisonsBetweenCheckpoints: Int = 1 << 16
    /// A value may be megabytes, and its start decides.
    private static let longestKey: Int = 1000

    private let isDescending: Bool
    /// Each row's place in a shuffle, which then decides between equal values. Without it, the list's order does.
    private let ranks: [UInt32]?
    private var numbers: [NumberKey] = []
    private var texts: [TextKey] = []
    private var nulls: [UInt32] = []
    private let textKeys: ByteBuffer = ByteBuffer()
    private let folded: ByteBuffer = ByteBuffer()

    init(isDescending: Bool, ranks: [UInt32]?) {
        self.isDescending = isDescending
        self.ranks = ranks
    }

    func add(_ value: Value, of row: UInt32) {
        switch value {
        case .null: nulls.append(row)
        case .whole(let whole): numbers.append(NumberKey(number: Double(whole), whole: whole, row: row))
        case .real(let number): numbers.append(NumberKey(number: number, whole: Int(exactly: number) ?? 0, row: row))
        case .text(let text):
            texts.append(TextKey(start: textKeys.count, row: row))
            folded.removeAll()
            Folding.append(text.head(Self.longestKey), keepingCase: false, to: folded)
            NaturalOrder.appendKey(of: folded.bytes, to: textKeys)
        }
    }

    /// All that have been added. Those that an earlier call sorted are only merged with the rest.
    func sortedRows(checkpoint: Checkpoint) throws -> [UInt32] {
        let isDescending = isDescending
        let ranks = ranks
        var comparisonCount = 0
        func countComparison() throws {
            comparisonCount += 1
            if comparisonCount.isMultiple(of: Self.comparisonsBetweenCheckpoints) { try checkpoint() }
        }
        func winsTie(_ first: UInt32, over second: UInt32) -> Bool {
            guard let ranks else { return first < second }
            return ranks[Int(first)] < ranks[Int(second)]
        }

        try numbers.sort { first, second in
            try countComparison()
            if first.number != second.number { return (first.number < second.number) != isDescending }
            if first.whole != second.whole { return (first.whole < second.whole) != isDescending }
            return winsTie(first.row, over: second.row)
        }
        let keys = textKeys.bytes
        try texts.sort { first, second in
            try countComparison()
            let order = NaturalOrder.compare(keys.rest(from: first.start), keys.rest(from: second.start))
            return order == 0 ? winsTie(first.row, over: second.row) : (order < 0) != isDescending
        }
        nulls.sort(by: winsTie)

        let byNumber = numbers.map(\.row)
        let byText = texts.map(\.row)
        return (isDescending ? byText + byNumber : byNumber + byText) + nulls
    }
}
