import Catalog
import Formats
import Platform
import Support

/// Prints rows as `--print` and `--print0` ask.
struct RowPrinter {
    enum Column: String, CaseIterable { case name, url, index, record }

    private static let lineBreak: UInt8 = UInt8(ascii: "\n")
    private static let null: UInt8 = 0
    /// What a pipe holds.
    private static let chunkBytes: Int = 65_536

    /// As the user chose them, if they did.
    var columns: [Column]?
    var endsWithNull: Bool = false
    private var joiner: RecordJoiner = RecordJoiner()

    /// Throws if these rows, which are all of one kind, could not be printed.
    func check(_ source: any RowSource) throws {
        guard columns == [.record], source.count > 0, source.record(at: 0) == nil else { return }
        guard case .here(let row) = source.slot(at: 0) else { throw Self.lackOfRecord(named: "Parquet") }
        throw Self.lackOfRecord(named: row.name)
    }

    /// `first` is the index that the source's first row has in the whole list.
    mutating func print(
        _ indices: some Sequence<RowIndex>, of source: any RowSource, first: RowIndex = 0, byDefault: [Column]
    ) throws {
        let columns = columns ?? byDefault
        var chunk: [UInt8] = []
        for index in indices {
            if columns != [.record] {
                append(try source.waitForRow(at: index), number: first + index + 1, columns: columns, to: &chunk)
            } else if let record = source.record(at: index) {
                append(record, number: first + index + 1, to: &chunk)
            } else {
                try Self.write(chunk)
                throw Self.lackOfRecord(named: try source.waitForRow(at: index).name)
            }
            if chunk.count > Self.chunkBytes {
                try Self.write(chunk)
                chunk = []
            }
        }
        try Self.write(chunk)
    }

    private func append(_ row: Row, number: Int, columns: [Column], to chunk: inout [UInt8]) {
        let texts = columns.map { column in
            switch column {
            case .name: row.name
            case .url: row.address
            case .index, .record: String(number)
            }
        }
        // Only a lone value before a null can keep its tabs and line breaks.
        if endsWithNull, texts.count == 1, !texts[0].utf8.contains(Self.null) {
            chunk += texts[0].utf8
        } else {
            for (position, text) in texts.enumerated() {
                if position > 0 { chunk.append(UInt8(ascii: "\t")) }
                text.harmless.withRawBytes { chunk += $0 }
            }
        }
        chunk.append(endsWithNull ? Self.null : Self.lineBreak)
    }

    private mutating func append(_ record: Record, number: Int, to chunk: inout [UInt8]) {
        if joiner.changesHeader(record) {
            Console.tell("the list of row \(Format.count(number)) has another header, so the output is not one table")
        }
        joiner.append(record, endingWithNull: endsWithNull, to: &chunk)
    }

    private static func lackOfRecord(named name: String) -> UsageError {
        let rule = "--print record needs a list of lines: text, CSV, TSV or JSON Lines"
        return UsageError("\(rule); \"\(name)\" is from another kind, so try --print name,url")
    }

    /// A pipe gets the bytes as they are, and a terminal gets nothing that it would obey.
    private static func write(_ chunk: [UInt8]) throws {
        guard Descriptor.standardOutput.isTerminal else {
            try Console.print(chunk)
            return
        }
        let separators = "\t\n\r\0".unicodeScalars
        // After a carriage return on its own, the next line would be written over the last.
        let lines = String(utf8: chunk).map { $0 == "\r" ? "\n" : $0 }
        var text = ""
        for scalar in String(lines).unicodeScalars {
            let shown = separators.contains(scalar) ? scalar : scalar.harmlessStandIn ?? scalar
            text.unicodeScalars.append(shown)
        }
        try Console.print(Array(text.utf8))
    }
}
