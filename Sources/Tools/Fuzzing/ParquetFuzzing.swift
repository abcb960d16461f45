import Bytes
import Containers
import Support

/// Every column of a Parquet file, in each codec and encoding.
package enum ParquetFuzzing {
    private static let rowsChecked: Int = 200
    private static let columnsChecked: Int = 16
    private static let entriesChecked: Int = 16

    static func seeds() throws -> [[UInt8]] {
        let values = ["none", "snappy", "lz4", "zstd", "deltas", "duckdb2"].map { "values-\($0)" }
        let others = ["pictures-datasets", "pictures-indexed", "repeats", "lists", "addresses"]
        return try (values + others).map { try MemoryFile.dataset($0 + ".parquet") }
    }

    static func check(_ bytes: [UInt8]) throws {
        try ContainerFuzzing.check(bytes)
        guard let whole = lastRows(of: MemoryFile(bytes)), let trickled = lastRows(of: MemoryFile(bytes, pieceSize: 61))
        else { return }
        try require(whole == trickled, "values do not depend on how their bytes arrive")
    }

    /// Each row's values, such as `tags.2=sky`.
    package static func values(of file: ParquetFile, rows: Range<Int>, in columns: some Sequence<ParquetColumn>) throws
        -> [[String]]
    {
        var values: [[String]] = Array(repeating: [], count: rows.count)
        for column in columns {
            let cursor = ColumnCursor(column, of: file, rows: rows, limit: .text, for: Reading {})
            for row in values.indices {
                try cursor.nextRow()
                for _ in 0..<entriesChecked {
                    if let value = try cursor.takeValue() {
                        values[row].append(column.fieldName(elements: cursor.elements) + "=" + column.text(of: value))
                    }
                    guard try cursor.nextEntry() else { break }
                }
            }
        }
        return values
    }

    /// The later half of the rows that are checked, so that the reader has to find its way there. Nil if it refuses.
    static func lastRows(of source: MemoryFile) -> [[String]]? {
        guard case .parquet(let file) = try? source.container() else { return nil }
        let end = min(file.rowCount, rowsChecked)
        return try? values(of: file, rows: end / 2..<end, in: file.columns.prefix(columnsChecked))
    }
}
