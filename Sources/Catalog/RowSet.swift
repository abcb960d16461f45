/// A set of row indices, at one bit a row.
package struct RowSet: Equatable, Sendable, Sequence {
    private var words: [UInt64] = []
    package private(set) var count: Int = 0

    package init(_ rows: some Sequence<Int> = []) {
        for row in rows { self[row] = true }
    }

    package var isEmpty: Bool { count == 0 }

    package subscript(row: Int) -> Bool {
        get { row >> 6 < words.count && words[row >> 6] >> UInt64(row & 63) & 1 == 1 }
        set {
            guard self[row] != newValue else { return }
            if row >> 6 >= words.count { words += repeatElement(0, count: row >> 6 + 1 - words.count) }
            words[row >> 6] ^= 1 << UInt64(row & 63)
            count += newValue ? 1 : -1
        }
    }

    /// The rows that are in one of the two sets and not in the other.
    package func differences(from other: RowSet) -> RowSet {
        var result = words.count >= other.words.count ? self : other
        for (index, word) in (words.count >= other.words.count ? other : self).words.enumerated() {
            result.words[index] ^= word
        }
        result.count = result.words.reduce(0) { $0 + $1.nonzeroBitCount }
        return result
    }

    package static func == (left: RowSet, right: RowSet) -> Bool {
        left.count == right.count && left.differences(from: right).isEmpty
    }

    /// In ascending order.
    package func makeIterator() -> AnyIterator<Int> {
        var (index, word): (Int, UInt64) = (-1, 0)
        return AnyIterator {
            while word == 0 {
                index += 1
                guard index < words.count else { return nil }
                word = words[index]
            }
            defer { word &= word - 1 }
            return index << 6 + word.trailingZeroBitCount
        }
    }
}
