/// A set of row indices, at one bit a row.
package struct RowSet: Sendable {
    private static let rowsInWord: Int = UInt64.bitWidth

    private var words: [UInt64] = []
    package private(set) var count: Int = 0

    package init(_ rows: some Sequence<RowIndex> = []) {
        for row in rows { insert(row) }
    }

    /// Every row from 0 up to the count.
    package init(all count: Int) {
        words = Array(repeating: .max, count: count / Self.rowsInWord)
        self.count = words.count * Self.rowsInWord
        for row in self.count..<count { insert(row) }
    }

    package var isEmpty: Bool { count == 0 }

    package var last: RowIndex? {
        guard let position = words.lastIndex(where: { $0 != 0 }) else { return nil }
        let rowsAfterIt = words[position].leadingZeroBitCount
        return (position + 1) * Self.rowsInWord - rowsAfterIt - 1
    }

    package func contains(_ row: RowIndex) -> Bool {
        word(at: row / Self.rowsInWord) & Self.bit(for: row) != 0
    }

    package mutating func insert(_ row: RowIndex) {
        if !contains(row) { toggle(row) }
    }

    package mutating func remove(_ row: RowIndex) {
        if contains(row) { toggle(row) }
    }

    package mutating func toggle(_ row: RowIndex) {
        let position = row / Self.rowsInWord
        if position >= words.count { words += repeatElement(0, count: position + 1 - words.count) }
        count += contains(row) ? -1 : 1
        words[position] ^= Self.bit(for: row)
    }

    package func union(_ other: RowSet) -> RowSet {
        combined(with: other) { ours, theirs in ours | theirs }
    }

    package func intersection(_ other: RowSet) -> RowSet {
        combined(with: other) { ours, theirs in ours & theirs }
    }

    package func subtracting(_ other: RowSet) -> RowSet {
        combined(with: other) { ours, theirs in ours & ~theirs }
    }

    /// The rows that are in one of the two sets and not in the other.
    package func symmetricDifference(_ other: RowSet) -> RowSet {
        combined(with: other) { ours, theirs in ours ^ theirs }
    }

    private static func bit(for row: RowIndex) -> UInt64 {
        1 << UInt64(row % rowsInWord)
    }

    private func word(at position: Int) -> UInt64 {
        position < words.count ? words[position] : 0
    }

    private func combined(with other: RowSet, by combine: (UInt64, UInt64) -> UInt64) -> RowSet {
        var result = RowSet()
        for position in 0..<Swift.max(words.count, other.words.count) {
            let combination = combine(word(at: position), other.word(at: position))
            result.words.append(combination)
            result.count += combination.nonzeroBitCount
        }
        return result
    }
}

extension RowSet: Equatable {
    package static func == (left: RowSet, right: RowSet) -> Bool {
        left.count == right.count && left.symmetricDifference(right).isEmpty
    }
}

extension RowSet: Sequence {
    /// Gives the rows in ascending order.
    package struct Iterator: IteratorProtocol {
        /// The rows that are still to come.
        fileprivate var words: [UInt64]
        fileprivate var position: Int = 0

        package mutating func next() -> RowIndex? {
            while position < words.count, words[position] == 0 { position += 1 }
            guard position < words.count else { return nil }
            let row = position * RowSet.rowsInWord + words[position].trailingZeroBitCount
            words[position] ^= RowSet.bit(for: row)
            return row
        }
    }

    package func makeIterator() -> Iterator {
        Iterator(words: words)
    }
}
