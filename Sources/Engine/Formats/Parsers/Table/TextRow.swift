import Catalog
import Support

/// A record of a table as strings, for judging the table by or for showing.
struct TextRow {
    /// A line of nothing but commas must not become millions of strings.
    fileprivate static let mostCells: Int = 1000

    /// Where it lies in the bytes that were scanned.
    let range: Range<Int>
    /// There is always one.
    let cells: [String]
    let hasQuotes: Bool

    var filledCount: Int { cells.count { !$0.isEmpty } }
    var addressColumn: Int? { cells.firstIndex { ValueTraits($0).isAddress } }
    var hasAddress: Bool { addressColumn != nil }
    var namesAnAddress: Bool { cells.contains { FieldName($0).isOnlyAboutAddresses } }

    /// The line that Markdown and databases draw under a header.
    var isRule: Bool {
        cells.contains { $0.contains("--") } && cells.allSatisfy { $0.utf8.allSatisfy("-:+ ".utf8.contains) }
    }

    /// A name may begin with a hash too.
    var isComment: Bool {
        guard cells[0].withRawBytes(\.startsWithRemark) else { return false }
        return cells.count == 1 || !hasAddress
    }

    /// Nil if the row is too short.
    func cell(at column: Int) -> String? {
        column < cells.count ? cells[column] : nil
    }

    func fields(named columns: [String]) -> [Field] {
        zip(columns, cells).map(Field.init)
    }
}

extension TableScanner {
    /// The records from an offset on that are whole, up to a limit.
    func textRows(in bytes: RawBytes, from first: Int = 0, isAtEnd: Bool, limit: Int = .max) -> [TextRow] {
        let buffer = ByteBuffer()
        var rows: [TextRow] = []
        var start = first
        while start < bytes.count, rows.count < limit {
            var cells: [Cell] = []
            let end = scanRecord(in: bytes, from: start, isAtEnd: isAtEnd) { cell in
                if cells.count < TextRow.mostCells { cells.append(cell) }
            }
            guard let end else { break }
            let texts = cells.map { $0.content(in: bytes, using: buffer).text }
            rows.append(TextRow(range: start..<end, cells: texts, hasQuotes: cells.contains(where: \.isQuoted)))
            start = end
        }
        return rows
    }
}
