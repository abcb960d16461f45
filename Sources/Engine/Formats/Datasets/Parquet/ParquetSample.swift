import Bytes
import Catalog
import Containers
import Imaging
import Support

/// The first rows of a Parquet file, from those columns that could be the picture or its name.
struct ParquetSample {
    /// A column of more than this is long text or numbers for machines, and is read only if it is needed.
    static let mostBytesInLightRow: Int = 2000
    private static let bytesOfEachColumn: Int = 32_000
    private static let mostGroups: Int = 4
    private static let mostColumns: Int = 64
    private static let entriesOfEachList: Int = 4
    /// Rows whose download failed have no picture, and may come first.
    private static let rowsToFindValueIn: Int = 50

    private(set) var records: [[Field]]
    /// By the names of their fields, whether or not they were read.
    private(set) var cells: [String: ParquetCell] = [:]
    /// Columns that could not be read.
    private(set) var failures: [Failure] = []

    /// Every column is a field of the first record, so that any can be named. `wanted` are the user's names for some.
    init(
        of file: ParquetFile, features: Features, columns read: [ParquetColumn], wanted: [String], for reading: Reading
    ) throws {
        records = Array(repeating: [], count: Self.rowCount(of: file))
        let readNumbers = Set(read.map(\.number))
        for column in file.columns where column.listDepth <= 1 {
            let named = wanted.filter { FieldPath($0).family == column.name }.flatMap {
                FieldPath($0).steps.compactMap { Int($0) }
            }
            for entry in [1] + named where entry > 0 { add("", of: ParquetCell(column, entry: entry), toRecord: 0) }
            guard readNumbers.contains(column.number) else { continue }
            do {
                try readValues(of: column, in: file, spell: features.spelling(of: column), for: reading)
            } catch let error where !(error is CancellationError) {
                failures.append(Failure(error))
            }
        }
    }

    /// Text, classes, and the widths that tell a picture's sizes apart.
    static func telling(among columns: [ParquetColumn], of file: ParquetFile, features: Features, isHeavy: Bool)
        -> [ParquetColumn]
    {
        let telling = columns.filter { column in
            let isWidth = column.kind == .number && column.name.lowercased().contains("width")
            guard column.isText || column.isBinary || isWidth || features.hasClasses(column) else { return false }
            return isHeavy || file.bytesPerRow(of: column, near: 0) <= mostBytesInLightRow
        }
        return Array(telling.prefix(mostColumns))
    }

    static func rowCount(of file: ParquetFile) -> Int {
        let lastRow = min(file.rowCount, FieldChoice.sampleSize) - 1
        let lastGroup = min(file.group(of: lastRow), mostGroups - 1)
        return min(lastRow + 1, file.rows(ofGroup: lastGroup).upperBound)
    }

    /// The start of the first value that a column has.
    static func firstBytes(of column: ParquetColumn, in file: ParquetFile, for reading: Reading) throws -> [UInt8] {
        for row in 0..<min(file.rowCount, rowsToFindValueIn) {
            // One row at a time, as a cursor sends for all of its rows.
            let limit = ValueLimit.cut(to: PictureFormat.longestTellingStart)
            let cursor = ColumnCursor(column, of: file, rows: row..<row + 1, limit: limit, for: reading)
            defer { withExtendedLifetime(cursor) {} }
            try cursor.nextRow()
            if let value = try cursor.takeValue(), !value.isEmpty { return Array(value) }
        }
        return []
    }

    /// For a file whose pictures are inside it.
    mutating func add(field name: String, value: (_ row: Int) -> String) {
        for row in records.indices {
            records[row].removeAll { $0.name == name }
            records[row].append(Field(name: name, value: value(row)))
        }
    }

    private mutating func readValues(
        of column: ParquetColumn, in file: ParquetFile, spell: (RawBytes) -> String, for reading: Reading
    ) throws {
        let affordable = Self.bytesOfEachColumn / max(1, file.bytesPerRow(of: column, near: 0))
        let rows = 0..<affordable.clamped(to: 1...records.count)
        let cursor = ColumnCursor(column, of: file, rows: rows, limit: .cut(to: TextLine.longestJudged), for: reading)
        for row in rows {
            try cursor.nextRow()
            for entry in 1...Self.entriesOfEachList {
                if let value = try cursor.takeValue() {
                    add(spell(value).trimmed, of: ParquetCell(column, entry: entry), toRecord: row)
                }
                guard try cursor.nextEntry() else { break }
            }
        }
    }

    private mutating func add(_ value: String, of cell: ParquetCell, toRecord row: Int) {
        let name = cell.column.fieldName(elements: [cell.entry])
        if cells[name] == nil { cells[name] = cell }
        records[row].append(Field(name: name, value: value))
    }
}
