import Packing
import Support

/// Goes through the entries of one page. An entry is a value, or a sign that one is missing. Its repetition level says
/// which list it continues, with 0 for a new row, and its definition level whether it has a value.
final class DataPage {
    let view: PageView
    @exclusivity(unchecked) private(set) var entriesLeft: Int
    @exclusivity(unchecked) private(set) var hasValue: Bool = false
    private let column: ParquetColumn
    private let definedLevel: Int
    private let dictionary: () throws -> ValueDictionary
    private let startOfValues: PageScanner
    @exclusivity(unchecked) private var repetitions: NumberRuns?
    @exclusivity(unchecked) private var definitions: NumberRuns?
    @exclusivity(unchecked) private var nextRepetition: Int?
    /// Made when the first is wanted, so that levels alone cost no more of the page.
    @exclusivity(unchecked) private var values: (any Values)?
    /// Those that nobody asked for, and the present one until it is read.
    @exclusivity(unchecked) private var unreadValueCount: Int = 0

    init(_ view: PageView, of column: ParquetColumn, dictionary: @escaping () throws -> ValueDictionary) throws {
        let header = view.page.header
        var scanner = PageScanner(view)
        func levels(upTo highest: Int, size: Int, encoding: Int) throws -> NumberRuns? {
            let width = Int.bitWidth - highest.leadingZeroBitCount
            if header.kind == .dataVersion2 {
                let part = try scanner.split(size)
                return highest == 0 ? nil : try NumberRuns(part, width: width)
            }
            guard highest > 0 else { return nil }
            guard encoding == ValueEncoding.runs.rawValue else {
                throw Failure("its levels have encoding \(encoding), which cannot be read")
            }
            return try NumberRuns(scanner.split(scanner.length()), width: width)
        }
        repetitions = try levels(
            upTo: column.listDepth, size: header.repetitionSize, encoding: header.levelEncodings.repetition)
        definitions = try levels(
            upTo: column.definedLevel, size: header.definitionSize, encoding: header.levelEncodings.definition)
        startOfValues = scanner
        entriesLeft = header.entryCount
        definedLevel = column.definedLevel
        self.view = view
        self.column = column
        self.dictionary = dictionary
    }

    /// Of the next entry.
    @inline(__always)
    func peekRepetition() throws -> Int {
        if let nextRepetition { return nextRepetition }
        guard let level = try repetitions?.next() else { return 0 }
        guard level <= column.listDepth else { throw Damage() }
        nextRepetition = level
        return level
    }

    /// Moves to the next entry, and returns its repetition level.
    @inline(__always) @discardableResult
    func advance() throws -> Int {
        let repetition = try peekRepetition()
        nextRepetition = nil
        entriesLeft -= 1
        let definition = try definitions?.next() ?? 0
        hasValue = definition == definedLevel
        if hasValue { unreadValueCount += 1 }
        return repetition
    }

    /// The present entry's. Nil if it has none, or it has been read.
    @inline(__always)
    func takeValue(within limit: ValueLimit) throws -> RawBytes? {
        guard exchange(&hasValue, with: false) else { return nil }
        let values = try values ?? makeValues()
        if unreadValueCount > 1 { try values.skip(unreadValueCount - 1) }
        unreadValueCount = 0
        return try values.next(within: limit)
    }

    private func makeValues() throws -> any Values {
        let encoding = view.page.header.encoding
        let made = try ValueEncoding.makeValues(encoding, of: column, from: startOfValues, dictionary: dictionary)
        values = made
        return made
    }
}
