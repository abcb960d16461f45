import Bytes
import Packing
import Support

/// Goes through some rows of one column, reading only the pages that they lie in. It is for one thread.
package final class ColumnCursor {
    package let column: ParquetColumn
    /// For each list that the present entry lies in, its number there, from 1.
    @exclusivity(unchecked) package private(set) var elements: [Int]
    private let file: ParquetFile
    private let limit: ValueLimit
    private let reading: Reading
    private var rowsAfterGroup: Range<Int>
    @exclusivity(unchecked) private var chunk: ChunkCursor?

    package init(
        _ column: ParquetColumn, of file: ParquetFile, rows: Range<Int>, limit: ValueLimit, for reading: Reading
    ) {
        self.column = column
        self.file = file
        self.limit = limit
        self.reading = reading
        rowsAfterGroup = rows
        elements = Array(repeating: 1, count: column.listDepth)
    }

    package var hasValue: Bool { chunk?.page?.hasValue ?? false }

    /// Moves to the first entry of the next row. A column outside any list has no other.
    package func nextRow() throws {
        do {
            if chunk?.hasRowsLeft != true { try enterNextGroup() }
            try chunk?.nextRow()
            for depth in elements.indices { elements[depth] = 1 }
        } catch {
            throw named(error)
        }
    }

    /// False if the row has no more.
    package func nextEntry() throws -> Bool {
        do {
            guard let level = try chunk?.nextEntry() else { return false }
            elements[level - 1] += 1
            for depth in elements.indices.dropFirst(level) { elements[depth] = 1 }
            return true
        } catch {
            throw named(error)
        }
    }

    /// Moves to an entry of the next row, counted from 1. False if it has fewer.
    package func nextRow(entry: Int) throws -> Bool {
        try nextRow()
        for _ in stride(from: 1, to: entry, by: 1) {
            guard try nextEntry() else { return false }
        }
        return true
    }

    /// Gives it other rows of the same group, which lie further on.
    func skip(_ count: Int, thenRead wantedCount: Int) throws {
        do {
            try chunk?.skip(count, thenRead: wantedCount)
        } catch {
            throw named(error)
        }
    }

    /// The present entry's, once. It is valid until the cursor moves. Nil for a null.
    package func takeValue() throws -> RawBytes? {
        do {
            return try chunk?.page?.takeValue(within: limit)
        } catch {
            throw named(error)
        }
    }

    private func enterNextGroup() throws {
        guard !rowsAfterGroup.isEmpty else { throw Damage() }
        let group = file.group(of: rowsAfterGroup.lowerBound)
        let groupRows = file.rows(ofGroup: group)
        let wanted = rowsAfterGroup.clamped(to: groupRows)
        let counted = wanted.lowerBound - groupRows.lowerBound..<wanted.upperBound - groupRows.lowerBound
        chunk = ChunkCursor(try file.pages(of: column, inGroup: group), of: column, rows: counted, for: reading)
        rowsAfterGroup = rowsAfterGroup.dropFirst(wanted.count)
    }

    private func named(_ error: any Error) -> any Error {
        error is Damage ? ColumnDamage(column: column.name) : error
    }
}

/// Unlike a `Failure`, it is about one place in the file. Rows elsewhere may be good.
package struct ColumnDamage: Error, CustomStringConvertible {
    let column: String

    package var description: String { "the Parquet file is damaged in column \(column)" }
}
