import Catalog
import Support

/// Puts the records of one list or several after each other, each header once.
struct RecordJoiner {
    private static let lineFeed: UInt8 = UInt8(ascii: "\n")
    private static let carriageReturn: UInt8 = UInt8(ascii: "\r")
    private static let null: UInt8 = 0

    /// Nil before the first record.
    private var lastHeader: [UInt8]?
    /// A list's last line may have none, and the next list's first must not run into it.
    private var owesLineBreak: Bool = false

    /// Whether the record's header says something other than that of the record before it.
    func changesHeader(_ record: Record) -> Bool {
        guard let lastHeader, lastHeader != record.header else { return false }
        return Self.lines(of: lastHeader) != Self.lines(of: record.header)
    }

    mutating func append(_ record: Record, endingWithNull: Bool, to chunk: inout [UInt8]) {
        if owesLineBreak { chunk.append(Self.lineFeed) }
        if lastHeader == nil {
            chunk += record.header
        } else if changesHeader(record) {
            chunk += Self.withoutByteOrderMark(record.header)
        }
        lastHeader = record.header

        let hasLineBreak = record.line.suffix(1).contains(where: Self.endsLine)
        if endingWithNull {
            chunk += hasLineBreak ? record.line.dropLast() : record.line
            chunk.append(Self.null)
        } else {
            chunk += record.line
            owesLineBreak = !hasLineBreak
        }
    }

    private static func endsLine(_ byte: UInt8) -> Bool {
        byte == lineFeed || byte == carriageReturn
    }

    private static func lines(of header: [UInt8]) -> [ArraySlice<UInt8>] {
        withoutByteOrderMark(header).split(whereSeparator: endsLine)
    }

    /// Anywhere but at the very start, it would be read as part of a line.
    private static func withoutByteOrderMark(_ header: [UInt8]) -> ArraySlice<UInt8> {
        let mark = TextEncoding.utf8ByteOrderMark
        return header.dropFirst(header.starts(with: mark) ? mark.count : 0)
    }
}
