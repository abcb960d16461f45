import Support

/// Splits CSV and TSV into records and cells. A quote that is not used as spreadsheets use it is taken as text.
struct TableScanner {
    struct Cell {
        /// Without the quotes around it.
        let range: Range<Int>
        let isQuoted: Bool

        /// Only a cell with doubled quotes has to be copied into the buffer.
        @inline(__always)
        func content(in bytes: RawBytes, using buffer: ByteBuffer) -> RawBytes {
            let raw = bytes.part(range).trimmed
            guard isQuoted, raw.find("\"") != nil else { return raw }
            buffer.removeAll()
            var start = 0
            while let quote = raw.find("\"", from: start) {
                // The first quote of a pair is kept, and the second is not.
                buffer.append(raw.part(start..<quote + 1))
                start = min(raw.count, quote + 2)
            }
            buffer.append(raw.rest(from: start))
            return buffer.bytes
        }
    }

    /// What the start of a cell turns out to be.
    private enum Quoting {
        /// `next` is the delimiter or the line's end that follows the closing quote.
        case quoted(content: Range<Int>, next: Int)
        /// There is no quote, or it is only text.
        case plain
        /// More bytes would tell.
        case unfinished
    }

    /// For a table of one column: text does not have this byte.
    static let noDelimiter: UInt8 = 0

    let delimiter: UInt8
    var splitting: Splitting = .atEachDelimiter

    @inline(__always)
    var isTabSeparated: Bool { delimiter.is("\t") }

    /// Calls `take` for each cell of the record at an offset, and returns where the next record starts.
    /// Nil if the record is not all there; at the end of the list, that is a quote that was never closed.
    @inline(__always)
    func scanRecord(in bytes: RawBytes, from start: Int, isAtEnd: Bool, take: (Cell) -> Void) -> Int? {
        guard var lineEnd = endOfLine(in: bytes, from: start, isAtEnd: isAtEnd) else { return nil }
        var position = start
        while true {
            var quotedCell: Cell?
            switch quoting(in: bytes, at: position, isAtEnd: isAtEnd) {
            case .quoted(let content, let next):
                quotedCell = Cell(range: content, isQuoted: true)
                position = next
            case .plain:
                break
            case .unfinished:
                return nil
            }
            // A quoted cell may have had line breaks in it.
            if position > lineEnd {
                guard let laterEnd = endOfLine(in: bytes, from: position, isAtEnd: isAtEnd) else { return nil }
                lineEnd = laterEnd
            }
            var cellEnd = bytes.part(0..<lineEnd).find(delimiter.scalar, from: position) ?? lineEnd
            if !splitting.isPlain, quotedCell == nil, cellEnd < lineEnd {
                cellEnd =
                    position + lengthOfCell(startingWith: bytes.part(position..<lineEnd), isFirst: position == start)
            }
            take(quotedCell ?? Cell(range: position..<cellEnd, isQuoted: false))
            if cellEnd == lineEnd { return min(bytes.count, lineEnd + 1) }
            position = cellEnd + 1
        }
    }

    @inline(__always)
    private func endOfLine(in bytes: RawBytes, from start: Int, isAtEnd: Bool) -> Int? {
        if let lineBreak = bytes.find("\n", from: start) { return lineBreak }
        return isAtEnd ? bytes.count : nil
    }

    @inline(__always)
    private func quoting(in bytes: RawBytes, at cellStart: Int, isAtEnd: Bool) -> Quoting {
        var opening = cellStart
        // People type a space after a comma.
        if opening < bytes.count, bytes[opening].is(" ") { opening += 1 }
        guard opening < bytes.count, bytes[opening].is("\"") else { return .plain }
        return findClosingQuote(in: bytes, from: opening + 1, isAtEnd: isAtEnd)
    }

    private func findClosingQuote(in bytes: RawBytes, from start: Int, isAtEnd: Bool) -> Quoting {
        var position = start
        while true {
            let quote = bytes.find("\"", from: position)
            let content = start..<(quote ?? bytes.count)
            // Most TSV is written without quoting, and a caption that opens a quote must not swallow the next rows.
            if isTabSeparated, Self.runsIntoNextRow(bytes.part(content)) { return .plain }
            guard let quote else { return isTabSeparated && isAtEnd ? .plain : .unfinished }

            var next = quote + 1
            let isDoubled = next < bytes.count && bytes[next].is("\"")
            if isDoubled {
                position = next + 1
                continue
            }
            while next < bytes.count, bytes[next].is(" ") || bytes[next].is("\r") {
                next += 1
            }
            if next == bytes.count { return isAtEnd ? .quoted(content: content, next: next) : .unfinished }
            let endsCell = bytes[next] == delimiter || bytes[next].is("\n")
            return endsCell ? .quoted(content: content, next: next) : .plain
        }
    }

    private static func runsIntoNextRow(_ content: RawBytes) -> Bool {
        guard let tab = content.find("\t") else { return false }
        return content.find("\n", from: tab) != nil
    }
}
