import Support

/// Splits CSV and TSV into records and cells. A quote that is not used as spreadsheets use it is taken as text.
struct TableScanner {
    struct Cell {
        /// Without the quotes around it.
        let range: Range<Int>
        let isQuoted: Bool
    }

    struct TextRow {
        let range: Range<Int>
        let cells: [String]
        let hasQuotes: Bool

        var filledCount: Int { cells.count { !$0.isEmpty } }
    }

    private enum Quoted {
        case closed(at: Int, next: Int)
        case unfinished
        case literal
    }

    let delimiter: UInt8

    /// Calls `cell` for each cell of the record at an offset, and returns where the next record starts.
    /// Nil if the record is not all there; at the end of the list, that is a quote that was never closed.
    @inline(__always)
    func scan(_ bytes: RawBytes, from start: Int, isAtEnd: Bool, cell: (Cell) -> Void) -> Int? {
        var position = start
        var lineEnd = -1
        while true {
            var found: Cell?
            let opening = position < bytes.count && bytes[position].is(" ") ? position + 1 : position
            if opening < bytes.count, bytes[opening].is("\"") {
                switch quoted(bytes, from: opening + 1, isAtEnd: isAtEnd) {
                case .closed(let closing, let next):
                    (found, position) = (Cell(range: opening + 1..<closing, isQuoted: true), next)
                case .unfinished: return nil
                case .literal: break
                }
            }
            if position > lineEnd {
                guard let end = bytes.find("\n", from: position) ?? (isAtEnd ? bytes.count : nil) else { return nil }
                lineEnd = end
            }
            let end = bytes.part(0..<lineEnd).find(delimiter.scalar, from: position) ?? lineEnd
            cell(found ?? Cell(range: position..<end, isQuoted: false))
            if end == lineEnd { return min(bytes.count, end + 1) }
            position = end + 1
        }
    }

    /// The first records as text, for judging a list by.
    func rows(in bytes: RawBytes, from start: Int = 0, isAtEnd: Bool, limit: Int = .max) -> [TextRow] {
        var (rows, start): ([TextRow], Int) = ([], start)
        let buffer = ByteBuffer()
        while start < bytes.count, rows.count < limit {
            var cells: [Cell] = []
            guard
                let end = scan(
                    bytes, from: start, isAtEnd: isAtEnd, cell: { if cells.count < 1000 { cells.append($0) } })
            else { break }
            let texts = cells.map { content(of: $0, in: bytes, using: buffer).text }
            rows.append(TextRow(range: start..<end, cells: texts, hasQuotes: cells.contains(where: \.isQuoted)))
            start = end
        }
        return rows
    }

    /// Only a cell with doubled quotes has to be copied into the buffer.
    @inline(__always)
    func content(of cell: Cell, in bytes: RawBytes, using buffer: ByteBuffer) -> RawBytes {
        let raw = bytes.part(cell.range).trimmed
        guard cell.isQuoted, raw.find("\"") != nil else { return raw }
        buffer.count = 0
        var start = 0
        while let quote = raw.find("\"", from: start) {
            buffer.append(raw.part(start..<quote + 1))
            start = min(raw.count, quote + 2)
        }
        buffer.append(raw.rest(from: start))
        return buffer.bytes
    }

    private func quoted(_ bytes: RawBytes, from start: Int, isAtEnd: Bool) -> Quoted {
        var position = start
        while true {
            let quote = bytes.find("\"", from: position)
            // Most TSV is written without quoting, and a caption that opens a quote must not swallow the next rows.
            let content = bytes.part(start..<(quote ?? bytes.count))
            if delimiter.is("\t"), let tab = content.find("\t"), content.find("\n", from: tab) != nil {
                return .literal
            }
            guard let quote else { return delimiter.is("\t") && isAtEnd ? .literal : .unfinished }
            var next = quote + 1
            if next < bytes.count, bytes[next].is("\"") {
                position = next + 1
                continue
            }
            while next < bytes.count, bytes[next].is(" ") || bytes[next].is("\r") { next += 1 }
            if next == bytes.count { return isAtEnd ? .closed(at: quote, next: next) : .unfinished }
            return bytes[next] == delimiter || bytes[next].is("\n") ? .closed(at: quote, next: next) : .literal
        }
    }
}
