import Catalog
import Platform
import Support

/// Prints rows as `--print` and `--print0` ask.
struct RowPrinter {
    enum Column: String, CaseIterable { case name, url, index, record }

    var columns: [Column]?
    var endsWithNull: Bool = false
    private var lastHeader: [UInt8]?
    private var lacksLineBreak: Bool = false

    func check(_ table: any RowSource) throws {
        guard columns == [.record], table.record(at: table.count - 1) == nil else { return }
        throw UsageError("--print record needs a list of lines: text, CSV, TSV or JSON Lines")
    }

    /// `first` is the index that the table's first row has in the whole list.
    mutating func print(_ rows: some Sequence<Int>, of table: any RowSource, first: Int = 0, byDefault: [Column]) throws
    {
        var bytes: [UInt8] = []
        for index in rows {
            bytes +=
                try columns == [.record]
                ? record(index, of: table)
                : line(table.waitForRow(at: index), number: first + index + 1, columns: columns ?? byDefault)
            if bytes.count > 1 << 16 { try Self.flush(&bytes) }
        }
        try Self.flush(&bytes)
    }

    private func line(_ row: Row, number: Int, columns: [Column]) -> [UInt8] {
        let texts = columns.map { $0 == .name ? row.name : $0 == .url ? row.address : "\(number)" }
        // Only a lone value before a null can keep its tabs and line breaks.
        let isVerbatim = endsWithNull && texts.count == 1 && !texts[0].utf8.contains(0)
        return Array((isVerbatim ? texts[0] : texts.map(\.harmless).joined(separator: "\t")).utf8) + [
            endsWithNull ? 0 : 0x0A
        ]
    }

    private mutating func record(_ index: Int, of table: any RowSource) -> [UInt8] {
        guard let record = table.record(at: index) else { return [] }
        let header = record.header
        let line = record.line
        defer { (lastHeader, lacksLineBreak) = (header, line.last != 0x0A && !endsWithNull) }
        let start = (lacksLineBreak ? [0x0A] : []) + (header == lastHeader ? [] : header)
        return start + (endsWithNull ? line.dropLast(line.last == 0x0A ? 1 : 0) + [0] : line)
    }

    private static func flush(_ bytes: inout [UInt8]) throws {
        defer { bytes = [] }
        guard Descriptor.standardOutput.isTerminal else { return try Console.print(bytes) }
        let scalars = String(utf8: bytes).unicodeScalars.map {
            "\t\n\r\0".unicodeScalars.contains($0) ? $0 : $0.harmlessStandIn ?? $0
        }
        try Console.print(Array(String(String.UnicodeScalarView(scalars)).utf8))
    }
}
