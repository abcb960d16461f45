import Catalog
import Support

/// How the records of a list are written, so that one can be taken apart when someone looks at it.
enum RecordShape: Sendable {
    /// A zip or a page, whose rows are only a name and an address.
    case noRecords
    case lines(header: [UInt8])
    case table(header: [UInt8], scanner: TableScanner, columns: [String])
    case jsonLines
    /// Values that were parts of a larger document.
    case json
    /// The same, where each is an array and the document names its elements.
    case arrays(ColumnNames)
    /// Elements of XML, as JSON in which every value is text.
    case markup
    /// What the files beside each picture say of it, as JSON. It is no part of what the row is.
    case companions
    /// Each record is only the number of a row of this file.
    case parquet(ParquetFields)

    /// Of one array in a record: more than any screen has room for.
    private static let mostElementsShown: Int = 10_000

    /// What the list had above its first row. Nil unless its records are whole lines.
    var header: [UInt8]? {
        switch self {
        case .lines(let header), .table(let header, _, _): header
        case .jsonLines: []
        case .json, .arrays, .markup, .companions, .parquet, .noRecords: nil
        }
    }

    func fields(of record: RawBytes) -> [Field] {
        switch self {
        case .noRecords, .lines, .parquet:
            return []
        case .table(_, let scanner, let columns):
            guard let row = scanner.textRows(in: record, isAtEnd: true).first else { return [] }
            let careful = scanner.keepingAddresses(in: record, cutInto: row.cells.count, toGet: columns.count)
            return (careful?.textRows(in: record, isAtEnd: true).first ?? row).fields(named: columns)
        case .json, .jsonLines, .markup, .companions:
            return Self.jsonValue(in: record)?.fields(.wholeArrays) ?? []
        case .arrays(let names):
            return names.naming(RecordShape.json.fields(of: record))
        }
    }

    /// For where the format itself tells text from numbers. Nil for any other.
    func leaves(of record: RawBytes) -> [JSONValue.Leaf]? {
        switch self {
        case .json, .jsonLines: Self.jsonValue(in: record)?.leaves(.wholeArrays)
        case .noRecords, .lines, .table, .arrays, .markup, .companions, .parquet: nil
        }
    }

    private static func jsonValue(in record: RawBytes) -> JSONValue? {
        try? JSONValue.values(in: record, keeping: mostElementsShown).first
    }
}
