import Support

/// CSV and TSV, as spreadsheets and datasets write them.
struct Table: ListFormat {
    static let names: [String] = ["csv", "tsv"]

    private let scanner: TableScanner
    private let width: Int
    /// The columns of the name, the picture and its small version; -1 for none.
    private let wanted: (name: Int, address: Int, small: Int)
    private let buffers: (name: ByteBuffer, address: ByteBuffer, small: ByteBuffer) = (
        ByteBuffer(), ByteBuffer(), ByteBuffer()
    )

    /// Any text but XML. A stray NUL does not make it binary.
    static func recognises(_ start: RawBytes) -> Bool {
        let head = start.part(0..<min(start.count, 4096))
        return head.count(of: "\0") <= 1 + head.count / 1000 && head.find(text: "<?xml ") == nil
            && XMLScanner.rootName(of: start) == nil
    }

    static func read(_ input: ListInput, into sink: RowSink) throws {
        try input.sample(
            until: { $0.count(of: "\n") > FieldChoice.sampleSize },
            willDo: { bytes in
                bytes.split(separator: 0x0A, omittingEmptySubsequences: false).dropLast().contains {
                    $0.contains { $0.is("/") || $0.is(".") }
                }
            })
        guard
            let layout = TableLayout.guess(
                input.pending, isAtEnd: input.isAtEnd, format: sink.options.format, place: sink.place)
        else {
            return try TextList.read(input, into: sink)
        }
        let isPlain = layout.isNameAndAddress && sink.options.urlField == nil && sink.options.nameField == nil
        let table = Table(
            layout, choice: layout.rows.isEmpty || isPlain ? nil : try chooseFields(in: layout, telling: sink))
        let header = sink.byteOrderMark + input.pending.prefix(layout.dataStart)
        sink.shape = .table(header: header, delimiter: layout.scanner.delimiter, columns: layout.columns)
        input.consume(layout.dataStart)
        repeat { try table.readRecords(input, isAtEnd: false, into: sink) } while try input.fill()
        try table.readRecords(input, isAtEnd: true, into: sink)
        guard input.pending.isEmpty else { throw input.problem("a quote is never closed") }
    }

    private static func chooseFields(in layout: TableLayout, telling sink: RowSink) throws -> FieldChoice {
        let choice = try FieldChoice(from: layout.records, options: sink.options)
        let skipped =
            layout.titleCount == 0 ? "" : "; \(Format.count(layout.titleCount, "line")) above the table passed over"
        try sink.notice(choice.summary + skipped)
        return choice
    }

    private init(_ layout: TableLayout, choice: FieldChoice?) {
        func column(_ name: String?) -> Int { name.flatMap(layout.columns.firstIndex) ?? -1 }
        scanner = layout.scanner
        width = layout.columns.count
        wanted = choice.map { (column($0.name), column($0.address), column($0.small)) } ?? (width - 2, width - 1, -1)
    }

    private func readRecords(_ input: ListInput, isAtEnd: Bool, into sink: RowSink) throws {
        let bytes = input.pending
        let buffers = buffers
        var start = 0
        defer { input.consume(start) }
        while start < bytes.count {
            var (name, address, small, count, filled) = (RawBytes.empty, RawBytes.empty, RawBytes.empty, 0, 0)
            let end = scanner.scan(bytes, from: start, isAtEnd: isAtEnd) { cell in
                if count == wanted.name { name = scanner.content(of: cell, in: bytes, using: buffers.name) }
                if count == wanted.address { address = scanner.content(of: cell, in: bytes, using: buffers.address) }
                if count == wanted.small { small = scanner.content(of: cell, in: bytes, using: buffers.small) }
                count += 1
                if !bytes.part(cell.range).trimmed.isEmpty { filled = count }
            }
            guard let end else { return }
            let record = bytes.part(start..<end)
            start = end
            if filled == 0 || (record.startsWithRemark && (count == 1 || !Value(address.text).isAddress)) { continue }
            if count == 1, wanted.address > 0, Value(record.trimmed.text).isAddress {
                (name, address) = (.empty, record.trimmed)
            } else if filled > width {
                sink.remark("more cells than the table has columns")
                address = rejoined(address, in: record) ?? address
            }
            try sink.add(record: record, name: name, address: address, small: small)
        }
    }

    /// An address in the last column whose commas nobody quoted.
    private func rejoined(_ address: RawBytes, in record: RawBytes) -> RawBytes? {
        guard wanted.address == width - 1, !scanner.delimiter.is("\t"), let start = address.baseAddress,
            let base = record.baseAddress,
            (0..<record.count).contains(start - base), start == base || !record[start - base - 1].is("\"")
        else { return nil }
        let value = Value(address.text)
        return value.isWeb && (!value.isPicture || address.has("data:")) ? record.rest(from: start - base).trimmed : nil
    }
}
