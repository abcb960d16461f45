import Bytes
import Support

/// A cursor that is kept between pictures. A row is found by walking from the start of its page, so without one,
/// saving a page of 100,000 small pictures would take that many walks.
///
/// One thread has it at a time.
final class Bookmark: @unchecked Sendable {
    let chunk: ChunkPages
    let cursor: ColumnCursor
    private(set) var row: Int
    private let reader: Locked<Reading>

    /// It is at the first of the rows, and sends for the others too.
    init(_ column: ParquetColumn, of file: ParquetFile, in chunk: ChunkPages, at rows: Range<Int>, for reading: Reading)
    {
        self.chunk = chunk
        row = rows.lowerBound
        reader = Locked(reading)
        cursor = ColumnCursor(column, of: file, rows: rows, limit: .picture, for: Reading(whoeverIsIn: reader))
    }

    func move(to laterRows: Range<Int>, for reading: Reading) throws {
        reader.withLock { $0 = reading }
        try cursor.skip(laterRows.lowerBound - row - 1, thenRead: laterRows.count)
        row = laterRows.lowerBound
    }
}

/// Those that nobody is using. Each holds its page in memory, so all are of the chunk that was read last.
final class Bookmarks: Sendable {
    /// A few more than the downloads that usually run at once.
    private static let mostKept: Int = 8

    /// In the order of their rows.
    private let idle: Locked<[Bookmark]> = Locked([])

    /// The nearest above the row.
    func take(in chunk: ChunkPages, before row: Int) -> Bookmark? {
        idle.withLock { idle in
            idle.lastIndex { $0.chunk === chunk && $0.row < row }.map { idle.remove(at: $0) }
        }
    }

    func keep(_ bookmark: Bookmark) {
        idle.withLock { idle in
            let others = idle.filter { $0.chunk === bookmark.chunk }.suffix(Self.mostKept - 1)
            idle = (others + [bookmark]).sorted { $0.row < $1.row }
        }
    }
}
