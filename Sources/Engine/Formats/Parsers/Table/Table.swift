import Support

/// CSV and TSV, as spreadsheets and datasets write them.
struct Table: ListFormat {
    static let names: [String] = ["csv", "tsv"]

    /// Text may have one stray NUL, and another in each so many bytes.
    private static let bytesPerStrayNul: Int = 1000

    /// Any text but XML.
    static func recognises(_ start: RawBytes) -> Bool {
        let head = start.head(ListInput.startSize)
        let isBinary = head.count(of: "\0") > 1 + head.count / bytesPerStrayNul
        if isBinary { return false }
        let isXML = head.find(text: "<?xml ") != nil || XMLScanner.rootName(of: start) != nil
        return !isXML
    }

    static func read(_ input: ListInput, into sink: RowSink) throws {
        try input.sample(until: { $0.count(of: "\n") > FieldChoice.sampleSize }, settlingFor: hasLineWithAddress)
        let guess = TableLayout.guess(
            input.pending, isAtEnd: input.isAtEnd, format: sink.options.format, place: sink.place)
        guard let layout = guess else {
            try TextList.read(input, into: sink)
            return
        }

        let columns = try chooseColumns(in: layout, telling: sink)
        let header = sink.byteOrderMark + input.pending.prefix(layout.dataStart)
        sink.shape = .table(header: header, delimiter: layout.scanner.delimiter, columns: layout.columns)
        input.consume(layout.dataStart)

        let reader = TableReader(scanner: layout.scanner, columns: columns, sink: sink)
        repeat {
            try reader.readRecords(from: input, isAtEnd: false)
        } while try input.fill()
        try reader.readRecords(from: input, isAtEnd: true)
        guard input.pending.isEmpty else { throw input.problem("a quote is never closed") }
        try columns.rows?.finish()
    }

    /// Whether a whole line has come that may hold an address, and so is more than a header.
    private static func hasLineWithAddress(_ bytes: RawBytes) -> Bool {
        guard let lastLineEnd = bytes.lastIndex(of: UInt8(ascii: "\n")) else { return false }
        return bytes.prefix(lastLineEnd).contains { $0.is("/") || $0.is(".") }
    }

    private static func chooseColumns(in layout: TableLayout, telling sink: RowSink) throws -> TableReader.Columns {
        let width = layout.columns.count
        let isPlainList = layout.isNameAndAddress && !sink.options.namesFields
        if isPlainList || layout.rows.isEmpty {
            // The address is last, with the name before it.
            return TableReader.Columns(count: width, name: width > 1 ? width - 2 : nil, address: width - 1)
        }

        let choice = try FieldChoice(from: layout.records, options: sink.options)
        var notice = choice.summary
        if layout.titleCount > 0 {
            notice += "; \(Format.count(layout.titleCount, "line")) above the table passed over"
        }
        try sink.notice(notice)

        func column(of field: String?) -> Int? {
            layout.columns.firstIndex { $0 == field }
        }
        let rows = RowMaker(choice: choice, sink: sink)
        return TableReader.Columns(
            count: width, name: column(of: choice.name), address: column(of: choice.address),
            thumbnail: column(of: choice.thumbnail), further: rows.furtherFields.map(column), rows: rows)
    }
}
