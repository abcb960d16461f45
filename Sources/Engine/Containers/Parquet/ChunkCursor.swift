import Bytes
import Packing
import Support

/// Goes through some rows of one column, within one group of rows.
final class ChunkCursor {
    @exclusivity(unchecked) private(set) var page: DataPage?
    private let chunk: ChunkPages
    private let column: ParquetColumn
    private let isInList: Bool
    private let reading: Reading
    private var readAhead: ReadAhead
    private var dictionary: ValueDictionary?
    /// Counted from the group's first.
    @exclusivity(unchecked) private var rowsLeft: Range<Int>
    /// Those that begin in the page that was last sought.
    private var rowsInPage: Range<Int> = 0..<0

    init(_ chunk: ChunkPages, of column: ParquetColumn, rows: Range<Int>, for reading: Reading) {
        self.chunk = chunk
        self.column = column
        self.reading = reading
        isInList = column.listDepth > 0
        rowsLeft = rows
        readAhead = ReadAhead(in: chunk.file)
    }

    var hasRowsLeft: Bool { !rowsLeft.isEmpty }

    /// How much of the page that was last sought the rows that are left will need.
    private var likelyShare: Double { Double(rowsLeft.upperBound - rowsInPage.lowerBound) / Double(rowsInPage.count) }

    /// Moves to the first entry of the next row.
    @inline(__always)
    func nextRow() throws {
        if isInList, page != nil { while try nextEntry() != nil {} }
        if let page, page.entriesLeft > 0 {
            try page.advance()
        } else {
            try seekNextRow()
        }
        rowsLeft = rowsLeft.lowerBound + 1..<rowsLeft.upperBound
    }

    func skip(_ count: Int, thenRead wantedCount: Int) throws {
        let row = rowsLeft.lowerBound + count
        rowsLeft = rowsLeft.lowerBound..<row + wantedCount
        if rowsInPage.contains(row) {
            page?.view.expect(share: likelyShare)
            for _ in 0..<count { try nextRow() }
        } else {
            page = nil
            rowsLeft = row..<row + wantedCount
        }
    }

    /// Moves to the next entry of the same row, and returns its repetition level. Nil if there is none.
    func nextEntry() throws -> Int? {
        guard isInList else { return nil }
        while let header = page?.view.page.header, page?.entriesLeft == 0 {
            // Only in version 1 may a row go on in the next page.
            guard header.kind == .data, header.body.upperBound < chunk.end else { return nil }
            try reading.checkpoint()
            page = try open(at: header.body.upperBound)
        }
        guard let page, try page.peekRepetition() > 0 else { return nil }
        return try page.advance()
    }

    private func seekNextRow() throws {
        if let finished = page.take() { chunk.release(finished.view.page) }
        var rowCount = 0
        var searchAhead = readAhead
        let start = try chunk.find(rowsLeft, through: &searchAhead, for: reading) { header, offset in
            rowCount = try header.rowCount ?? (isInList ? countRows(inPageAt: offset) : header.entryCount)
            return rowCount
        }
        readAhead = searchAhead
        rowsInPage = start.firstRow..<start.firstRow + rowCount
        if rowsLeft.count > rowCount {
            readAhead.expect(chunk.likelyRange(from: start, toRow: rowsLeft.upperBound), for: reading)
        }

        let found = try open(at: start.offset, likelyShare: likelyShare)
        var rowsToBegin = rowsLeft.lowerBound - start.firstRow + 1
        while rowsToBegin > 0 {
            guard found.entriesLeft > 0 else { throw Damage() }
            if try found.advance() == 0 { rowsToBegin -= 1 }
        }
        page = found
    }

    private func open(at offset: Int, likelyShare: Double = 0) throws -> DataPage {
        let view = PageView(try chunk.page(at: offset, for: reading), in: chunk.file, for: reading)
        guard view.page.header.holdsRows else { throw Damage() }
        view.expect(share: likelyShare)
        return try DataPage(view, of: column) { [unowned self] in try openDictionary() }
    }

    private func countRows(inPageAt offset: Int) throws -> Int {
        let page = try open(at: offset)
        var count = 0
        while page.entriesLeft > 0 {
            if try page.advance() == 0 { count += 1 }
        }
        return count
    }

    private func openDictionary() throws -> ValueDictionary {
        if let dictionary { return dictionary }
        let view = PageView(try chunk.dictionary(for: reading), in: chunk.file, for: reading)
        let opened = ValueDictionary(view, of: column, lead: rowsLeft.count)
        dictionary = opened
        return opened
    }
}
