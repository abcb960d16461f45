import Support

/// Makes a row of each record of a table whose layout is known.
struct TableReader {
    /// How many columns there are, and which of them hold the parts of a row.
    struct Columns {
        let count: Int
        let name: Int?
        let address: Int?
        var thumbnail: Int?
        /// Of the row maker's further fields.
        var further: [Int?] = []
        /// Nil in a plain list of names and addresses.
        var rows: RowMaker?
    }

    /// What one record had in those columns.
    private struct Cells {
        var name: RawBytes = .empty
        var address: RawBytes = .empty
        var thumbnail: RawBytes = .empty
        var count: Int = 0
        /// The count without the empty cells at the end.
        var usedCount: Int = 0
    }

    private let scanner: TableScanner
    private let columns: Columns
    private let sink: RowSink
    private let nameBuffer: ByteBuffer = ByteBuffer()
    private let addressBuffer: ByteBuffer = ByteBuffer()
    private let thumbnailBuffer: ByteBuffer = ByteBuffer()
    private let furtherBuffer: ByteBuffer = ByteBuffer()

    init(scanner: TableScanner, columns: Columns, sink: RowSink) {
        self.scanner = scanner
        self.columns = columns
        self.sink = sink
    }

    /// Consumes every pending record that is whole.
    func readRecords(from input: ListInput, isAtEnd: Bool) throws {
        let bytes = input.pending
        var start = 0
        while start < bytes.count {
            var cells = Cells()
            let end = scanner.scanRecord(in: bytes, from: start, isAtEnd: isAtEnd) { cell in
                take(cell, in: bytes, into: &cells)
            }
            guard let end else { break }
            if cells.usedCount > columns.count,
                let mended = cellsKeepingAddress(in: bytes.part(start..<end), for: cells)
            {
                cells = mended
            }
            try add(bytes.part(start..<end), with: cells)
            start = end
        }
        input.consume(start)
    }

    @inline(__always)
    private func take(_ cell: TableScanner.Cell, in bytes: RawBytes, into cells: inout Cells) {
        let column = cells.count
        if column == columns.name { cells.name = cell.content(in: bytes, using: nameBuffer) }
        if column == columns.address { cells.address = cell.content(in: bytes, using: addressBuffer) }
        if column == columns.thumbnail { cells.thumbnail = cell.content(in: bytes, using: thumbnailBuffer) }
        cells.count += 1
        if !bytes.part(cell.range).trimmed.isEmpty { cells.usedCount = cells.count }
    }

    @inline(__always)
    private func add(_ record: RawBytes, with cells: Cells) throws {
        let isBlank = cells.usedCount == 0
        if isBlank || isComment(record, with: cells) { return }

        var name = cells.name
        var address = cells.address
        if isAddressAlone(record, with: cells) {
            name = .empty
            address = record.trimmed
        } else if cells.usedCount > columns.count {
            sink.noteAboutNextRow(.extraCells)
            address = rejoined(address, in: record) ?? address
        }
        guard let rows = columns.rows else {
            try sink.add(record: record, name: name, address: address, thumbnail: cells.thumbnail)
            return
        }
        try rows.add(record: record, name: name, address: address, thumbnail: cells.thumbnail) { index in
            cell(in: columns.further[index], of: record)
        }
    }

    /// Scans the record again, since few records are asked for more than their usual cells.
    private func cell(in wanted: Int?, of record: RawBytes) -> RawBytes {
        var content = RawBytes.empty
        var column = 0
        _ = scanner.scanRecord(in: record, from: 0, isAtEnd: true) { cell in
            if column == wanted { content = cell.content(in: record, using: furtherBuffer) }
            column += 1
        }
        return content
    }

    /// For a record with too many cells. Nil unless the surplus is delimiters in an address that nobody quoted.
    private func cellsKeepingAddress(in record: RawBytes, for cut: Cells) -> Cells? {
        guard let careful = scanner.keepingAddresses(in: record, cutInto: cut.count, toGet: columns.count) else {
            return nil
        }
        var cells = Cells()
        _ = careful.scanRecord(in: record, from: 0, isAtEnd: true) { take($0, in: record, into: &cells) }
        sink.noteAboutNextRow(.extraCells)
        return cells
    }

    /// A name may begin with a hash too.
    @inline(__always)
    private func isComment(_ record: RawBytes, with cells: Cells) -> Bool {
        guard record.startsWithRemark else { return false }
        return cells.count == 1 || !ValueTraits(cells.address.text).isAddress
    }

    /// A line that is only an address, in a table that has its addresses further right.
    @inline(__always)
    private func isAddressAlone(_ record: RawBytes, with cells: Cells) -> Bool {
        guard cells.count == 1, let column = columns.address, column > 0 else { return false }
        return ValueTraits(record.trimmed.text).isAddress
    }

    /// An address in the last column whose commas nobody quoted.
    private func rejoined(_ address: RawBytes, in record: RawBytes) -> RawBytes? {
        guard columns.address == columns.count - 1, !scanner.isTabSeparated else { return nil }
        guard let start = record.offset(of: address) else { return nil }
        let isQuoted = start > 0 && record[start - 1].is("\"")
        if isQuoted { return nil }

        let traits = ValueTraits(address.text)
        let seemsCutShort = !traits.isPicture || address.has("data:")
        guard traits.isWeb, seemsCutShort else { return nil }
        return record.rest(from: start).trimmed
    }
}
