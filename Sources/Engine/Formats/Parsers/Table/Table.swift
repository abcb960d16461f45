import Support

/// CSV and TSV, as spreadsheets and datasets write them.
struct Table: ListFormat {
    static let names: [String] = ["csv", "tsv"]

    /// `AnyText` tells a table from other text.
    static func recognises(_ start: RawBytes) -> Bool { false }

    static func read(_ input: ListInput, into sink: RowSink) throws {
        try AnyText.sample(input)
        let guess = TableLayout.guess(
            input.pending, isAtEnd: input.isAtEnd, format: sink.options.format, place: sink.place)
        if let layout = guess.layout { try read(input, as: layout, into: sink) }
    }

    static func read(_ input: ListInput, as layout: TableLayout, options: ListOptions? = nil, into sink: RowSink) throws
    {
        let columns = try chooseColumns(in: layout, options: options ?? sink.options, telling: sink)
        let header = sink.byteOrderMark + input.pending.prefix(layout.dataStart)
        sink.shape = .table(header: header, scanner: layout.scanner, columns: layout.columns)
        input.consume(layout.dataStart)

        let reader = TableReader(scanner: layout.scanner, columns: columns, sink: sink)
        repeat {
            try reader.readRecords(from: input, isAtEnd: false)
        } while try input.fill()
        try reader.readRecords(from: input, isAtEnd: true)
        guard input.pending.isEmpty else { throw input.problem("a quote is never closed") }
        try columns.rows?.finish()
    }

    private static func chooseColumns(in layout: TableLayout, options: ListOptions, telling sink: RowSink) throws
        -> TableReader.Columns
    {
        let width = layout.columns.count
        let isPlainList = layout.isNameAndAddress && !options.namesFields
        if isPlainList || layout.rows.isEmpty {
            // The address is last, with the name before it.
            return TableReader.Columns(count: width, name: width > 1 ? width - 2 : nil, address: width - 1)
        }

        let choice = try FieldChoice(from: layout.records, options: options)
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
