import Packing
import Support

/// A chunk's distinct values. pyarrow puts every picture there, so it is read only as far as an index leads.
final class ValueDictionary {
    private let start: PageScanner
    private let size: Int?
    private let count: Int
    /// How many values a reader is likely to want beyond the one that it asks for.
    private let lead: Int
    private var expectedCount: Int = 0
    /// Of those that have been passed, from the start.
    private var offsets: [Int32] = [0]

    init(_ view: PageView, of column: ParquetColumn, lead: Int) {
        start = PageScanner(view)
        size = column.valueSize
        count = view.page.header.entryCount
        self.lead = lead
    }

    func value(at index: Int, within limit: ValueLimit) throws -> RawBytes {
        guard index < count else { throw Damage() }
        if index >= expectedCount {
            expectedCount = index + 1 + lead
            start.view.expect(share: Double(expectedCount) / Double(count))
        }
        var scanner = start
        if let size {
            try scanner.skip(index * size)
            return try scanner.takeValue(size: size, within: limit)
        }
        try scanner.skip(offset(of: index))
        return try scanner.takeValue(size: scanner.length(), within: limit)
    }

    private func offset(of index: Int) throws -> Int {
        if index < offsets.count { return Int(offsets[index]) }
        var scanner = start
        try scanner.skip(Int(offsets[offsets.count - 1]))
        while offsets.count <= index {
            try scanner.skip(scanner.length())
            offsets.append(Int32(scanner.position))
        }
        return scanner.position
    }
}

/// Indices into a dictionary.
final class IndexedValues: Values {
    private var indices: NumberRuns
    private let dictionary: ValueDictionary

    init(_ start: PageScanner, in dictionary: ValueDictionary) throws {
        var scanner = start
        let width = try scanner.take(1)[0]
        indices = try NumberRuns(scanner, width: Int(width))
        self.dictionary = dictionary
    }

    func next(within limit: ValueLimit) throws -> RawBytes {
        let index = try indices.next()
        if case .cut(to: 0) = limit { return .empty }
        return try dictionary.value(at: index, within: limit)
    }
}
