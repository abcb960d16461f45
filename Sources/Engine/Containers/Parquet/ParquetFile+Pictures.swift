import Bytes
import Catalog
import Support

/// One value of each row: a column's, or that of one entry where the column lies in a list.
package struct ParquetCell: Sendable {
    package let column: ParquetColumn
    /// From 1.
    package let entry: Int

    package init(_ column: ParquetColumn, entry: Int = 1) {
        self.column = column
        self.entry = entry
    }

    /// What comes before the colon in `a.parquet#image:41`. The second picture of a list is `images.2`.
    package var pictureName: String {
        column.listDepth == 0 ? column.pictureName : "\(column.pictureName).\(entry)"
    }

    /// Rows are counted from 1 there, as on the screen.
    package func part(ofRow row: Int) -> String { "\(InnerAddress.escape(pictureName)):\(row + 1)" }
}

extension ParquetColumn {
    /// `datasets` stores a picture as a struct of `bytes` and `path`.
    package var pictureName: String { name.hasSuffix(".bytes") ? String(name.dropLast(".bytes".count)) : name }
}

extension ParquetFile {
    /// In rows. A shorter one takes less time than anything else that is done with a picture.
    private static let longWalk: Int = 1000

    /// The cell with this `pictureName`. The name of a list alone means its first picture.
    package func pictureCell(named name: String) -> ParquetCell? {
        func column(named name: some StringProtocol) -> ParquetColumn? {
            columns.first { $0.isBinary && ($0.pictureName == name || $0.name == name) }
        }
        if let whole = column(named: name) { return ParquetCell(whole) }
        guard let dot = name.lastIndex(of: "."), let entry = Int(name[dot...].dropFirst()), entry > 0 else {
            return nil
        }
        return column(named: name[..<dot]).map { ParquetCell($0, entry: entry) }
    }

    func open(_ picture: InnerAddress, for reading: Reading) throws -> Content {
        let pieces = picture.part.split(separator: "?", maxSplits: 1)
        guard pieces.dropFirst().allSatisfy({ $0 == edition }) else { throw Failure.fileChanged }
        let part = InnerAddress.unescape(pieces.first ?? "")
        guard let colon = part.lastIndex(of: ":"), let number = Int(part[colon...].dropFirst()) else {
            throw Failure("a picture in a Parquet file is named by its column and row, as in #image:41")
        }
        guard let cell = pictureCell(named: String(part[..<colon])) else {
            throw Failure("the Parquet file has no column of pictures called \(part[..<colon])")
        }
        guard number >= 1, number <= rowCount else {
            throw Failure("the Parquet file's rows are numbered from 1 to \(Format.count(rowCount))")
        }

        let bytes = try value(of: cell, inRow: number - 1, for: reading)
        return Content(size: bytes.count, flow: HeldFlow(bytes))
    }

    private func value(of cell: ParquetCell, inRow row: Int, for reading: Reading) throws -> [UInt8] {
        let group = group(of: row)
        let chunk = try pages(of: cell.column, inGroup: group)
        let size = bytesPerRow(of: cell.column, near: row)
        let likely = streak.withLock { $0.rows(from: row, bytesInEach: size) }.clamped(to: rows(ofGroup: group))
        let earlier = cache.bookmarks.take(in: chunk, before: row)
        let claims = earlier == nil ? prefetch([cell.column], rows: row..<row + 1, for: reading) : []
        let bookmark = earlier ?? Bookmark(cell.column, of: self, in: chunk, at: likely, for: reading)
        defer { withExtendedLifetime((claims, bookmark)) {} }
        try earlier?.move(to: likely, for: reading)

        let cursor = bookmark.cursor
        let bytes = try cursor.nextRow(entry: cell.entry) ? cursor.takeValue().map(Array.init) : nil
        // Letting go of it would also hang up on what it has sent for early.
        let isWorthKeeping = row - rows(ofGroup: group).lowerBound >= Self.longWalk || likely.count > 1
        if isWorthKeeping { cache.bookmarks.keep(bookmark) }
        guard let bytes else { throw Failure("this row has no picture") }
        return bytes
    }
}
