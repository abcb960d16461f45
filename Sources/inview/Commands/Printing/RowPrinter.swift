import Catalog
import Support

/// Prints rows as `--print` and `--print0` ask.
struct RowPrinter {
    private static let lineBreak: UInt8 = UInt8(ascii: "\n")
    private static let null: UInt8 = 0
    /// What a pipe holds.
    private static let chunkBytes: Int = 65_536

    /// As the user chose them, if they did.
    var names: [String]?
    var endsWithNull: Bool = false
    private var joiner: RecordJoiner = RecordJoiner()

    var printsMark: Bool { names?.contains(FieldRef.Own.mark.rawValue) ?? false }

    func printing(byDefault usual: [String]) -> RowPrinter {
        var printer = self
        printer.names = names ?? usual
        return printer
    }

    /// Throws if these rows, which are all of one kind, could not be printed.
    func check(_ source: any RowSource) throws {
        guard names == [FieldRef.Own.record.rawValue], source.count > 0, source.record(at: 0) == nil else { return }
        guard case .here(let row) = source.slot(at: 0) else { throw Self.lackOfRecord(named: "Parquet") }
        throw Self.lackOfRecord(named: row.name)
    }

    mutating func printMarked(_ rows: NumberedRows) throws {
        guard !rows.marks.rows.isEmpty else { return }
        let lookup = try Schema.lookUp(names ?? [], in: rows.source, hasEnded: true, needsKinds: false)
        try print(Array(rows.marks.rows), of: rows, fields: lookup.fields)
    }

    /// `fields` are what the names mean in this list.
    mutating func print(_ indices: [RowIndex], of rows: NumberedRows, fields: [FieldRef]) throws {
        let listed = try ListedTexts(of: fields, at: indices, in: rows.source)
        try spell(indices, of: rows, fields: fields, listed: listed, write: Console.print(data:))
    }

    mutating func spell(
        _ indices: [RowIndex], of rows: NumberedRows, fields: [FieldRef], listed: ListedTexts,
        write: ([UInt8]) throws -> Void
    ) throws {
        let isRecord = fields == [.own(.record)]
        var chunk: [UInt8] = []
        for index in indices {
            if !isRecord {
                append(try Self.texts(of: fields, at: index, of: rows, listed: listed), to: &chunk)
            } else if let record = rows.source.record(at: index) {
                append(record, number: rows.firstIndex + index + 1, to: &chunk)
            } else {
                try write(chunk)
                throw Self.lackOfRecord(named: try rows.source.waitForRow(at: index).name)
            }
            if chunk.count > Self.chunkBytes {
                try write(chunk)
                chunk = []
            }
        }
        try write(chunk)
    }

    private static func texts(of fields: [FieldRef], at index: RowIndex, of rows: NumberedRows, listed: ListedTexts)
        throws -> [String]
    {
        let needsRow = fields.contains(.own(.name)) || fields.contains(.own(.url))
        let row = needsRow ? try rows.source.waitForRow(at: index) : nil
        return fields.map { field in
            switch field {
            case .own(let own): rows.text(of: own, at: index) { row } ?? ""
            case .listed(let column): listed.text(of: column, at: index) ?? ""
            }
        }
    }

    private func append(_ texts: [String], to chunk: inout [UInt8]) {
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
}
