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
    /// What the files beside each picture say of it, as JSON. It is no part of what the row is.
    case companions

    /// Of one array in a record: more than any screen has room for.
    private static let mostElementsShown: Int = 10_000

    /// What the list had above its first row. Nil unless its records are whole lines.
    var header: [UInt8]? {
        switch self {
        case .lines(let header), .table(let header, _, _): header
        case .jsonLines: []
        case .json, .companions, .noRecords: nil
        }
    }

    func fields(of record: RawBytes) -> [Field] {
        switch self {
        case .noRecords, .lines:
            return []
        case .table(_, let scanner, let columns):
            let rows = scanner.textRows(in: record, isAtEnd: true)
            return rows.first?.fields(named: columns) ?? []
        case .json, .jsonLines, .companions:
            return Self.jsonValue(in: record)?.fields(.wholeArrays) ?? []
        }
    }

    /// The name of each field, and its kind where this record shows one.
    func columns(of record: RawBytes) -> [(name: String, kind: Column.Kind?)] {
        switch self {
        case .noRecords, .lines:
            return []
        case .table(_, _, let columns):
            return columns.map { (name: $0, kind: .text) }
        case .json, .jsonLines, .companions:
            let leaves = Self.jsonValue(in: record)?.leaves(.wholeArrays) ?? []
            return leaves.map { (name: $0.path, kind: $0.scalar.kind) }
        }
    }

    private static func jsonValue(in record: RawBytes) -> JSONValue? {
        try? JSONValue.values(in: record, keeping: mostElementsShown).first
    }
}
