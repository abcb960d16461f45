import Bytes
import Catalog
import Containers
import Imaging
import Support

/// The fields of a Parquet file's rows. Only the columns that are asked for are read, and none that is known to hold pictures.
final class ParquetFields: Sendable {
    /// Of one list.
    private static let mostEntriesShown: Int = 10_000
    /// More than the preview has room for.
    private static let mostCheapColumns: Int = 64
    /// A longer list of texts shares one field, as numbers do.
    private static let mostEntriesApart: Int = 16
    /// A block takes a moment to unpack, and its groups are all sent for at once.
    private static let blockBytes: Int = 4_000_000
    private static let mostRowsInBlock: Int = 65_536
    private static let mostGroupsInBlock: Int = 8

    private let list: ParquetList
    private let shelf: Shelf

    init(of list: ParquetList, shelf: Shelf) {
        self.list = list
        self.shelf = shelf
    }

    private var file: ParquetFile { list.file }

    var columns: [Column] {
        file.columns.map { stored in
            let isText = stored.listDepth > 0 || list.features.hasClasses(stored)
            var column = Column(name: name(of: stored), kind: isText ? .text : stored.kind)
            column.isArray = stored.listDepth > 0
            return column
        }
    }

    func fetchFields(
        _ wanted: WantedFields, at row: Int, completion: @escaping @Sendable (Result<[Field], any Error>) -> Void
    ) -> Subscription {
        RowThreads.start(completion) { [self] checkpoint in
            guard case .only(let columns) = wanted else {
                return try allFields(at: row, evenHeavy: wanted == .all, for: shelf.listReading(checkpoint: checkpoint))
            }
            let block = try texts(of: columns, in: row..<row + 1, checkpoint: checkpoint)
            return columns.enumerated().map { Field(name: $1.name, value: block.text(ofField: $0, at: row) ?? "") }
        }
    }

    func texts(of columns: [Column], in wanted: Range<Int>, checkpoint: Checkpoint) throws -> FieldBlock {
        let cells = columns.map { cell(named: $0.name) }
        let stored = cells.compactMap { $0?.column }.filter { !list.isPicture($0) }
        let block = FieldBlock(rows: rowsOfBlock(of: stored, from: wanted), fieldCount: columns.count)
        try lending(checkpoint) { checkpoint in
            try checkpoint()
            let reading = shelf.listReading(checkpoint: checkpoint)
            let claims = file.prefetch(stored, rows: block.rows, for: reading)
            defer { withExtendedLifetime(claims) {} }
            for (cell, texts) in zip(cells, block.texts) {
                guard let cell else {
                    for _ in block.rows { texts.append(nil) }
                    continue
                }
                try read(cell.column, entry: cell.entry, of: block.rows, into: texts, for: reading)
            }
        }
        return block
    }

    private func name(of column: ParquetColumn) -> String {
        list.isPicture(column) ? column.pictureName : column.name
    }

    /// `tags.2` has an entry, and `tags` has none. Nil if only other files of the list have such a field.
    private func cell(named wanted: String) -> (column: ParquetColumn, entry: Int?)? {
        if let whole = file.columns.first(where: { name(of: $0) == wanted }) { return (whole, nil) }
        let array = Field.arrayName(of: wanted)
        guard let column = file.columns.first(where: { $0.listDepth == 1 && name(of: $0) == array }) else { return nil }
        guard let entry = FieldPath(wanted).steps.compactMap({ Int($0) }).last, entry > 0 else { return nil }
        return (column, entry)
    }

    private func rowsOfBlock(of columns: [ParquetColumn], from wanted: Range<Int>) -> Range<Int> {
        let first = wanted.lowerBound
        let bytesInRow = columns.reduce(1) { $0 + min(file.bytesPerRow(of: $1, near: first), Self.blockBytes) }
        let rows = wanted.prefix((Self.blockBytes / bytesInRow).clamped(to: 1...Self.mostRowsInBlock))
        let lastGroup = min(file.group(of: rows.upperBound - 1), file.group(of: first) + Self.mostGroupsInBlock - 1)
        return rows.clamped(to: first..<file.rows(ofGroup: lastGroup).upperBound)
    }

    private func read(
        _ column: ParquetColumn, entry: Int?, of rows: Range<Int>, into texts: FieldTexts, for reading: Reading
    ) throws {
        if list.isPicture(column) {
            return try readAddresses(column, entry: entry, of: rows, into: texts, for: reading)
        }
        let cursor = ColumnCursor(column, of: file, rows: rows, limit: .text, for: reading)
        let spell = list.features.spelling(of: column)
        for row in rows {
            if column.listDepth > 0, entry == nil {
                try cursor.nextRow()
                texts.append(text: try wholeList(at: cursor, spelledBy: spell))
                continue
            }
            guard try cursor.nextRow(entry: entry ?? 1), let value = try cursor.takeValue() else {
                texts.append(nil)
                continue
            }
            if column.isText, column.listDepth == 0 {
                texts.append(value)
            } else if column.isBinary, PictureFormat.isPicture(value) {
                // The column's name did not give it away, as that of a model's `output` does not.
                texts.append(text: list.address(of: ParquetCell(column, entry: entry ?? 1), inRow: row))
            } else {
                let text = spell(value)
                texts.append(text: text.isEmpty ? nil : text)
            }
        }
    }

    private func wholeList(at cursor: ColumnCursor, spelledBy spell: (RawBytes) -> String) throws -> String? {
        var elements: [String] = []
        repeat {
            if let value = try cursor.takeValue() { elements.append(spell(value)) }
        } while try cursor.nextEntry()
        return Field.text(ofArray: elements)
    }

    /// A picture's value is its address. Its column is looked at only if the footer says that some rows have none.
    private func readAddresses(
        _ column: ParquetColumn, entry: Int?, of rows: Range<Int>, into texts: FieldTexts, for reading: Reading
    ) throws {
        let mayLack = column.listDepth > 0 || rows.contains { file.mayHaveNulls(in: column, near: $0) }
        guard mayLack else {
            for row in rows { texts.append(text: list.address(of: ParquetCell(column), inRow: row)) }
            return
        }
        let cursor = ColumnCursor(column, of: file, rows: rows, limit: .text, for: reading)
        for row in rows {
            let cell = try nextPicture(at: cursor, entry: entry)
            texts.append(text: cell.map { list.address(of: $0, inRow: row) })
        }
    }

    /// Moves to the next row. With no entry named, a list stands for the first picture that it has.
    private func nextPicture(at cursor: ColumnCursor, entry wanted: Int?) throws -> ParquetCell? {
        var entry = wanted ?? 1
        guard try cursor.nextRow(entry: entry) else { return nil }
        while !cursor.hasValue {
            guard wanted == nil, try cursor.nextEntry() else { return nil }
            entry += 1
        }
        return ParquetCell(cursor.column, entry: entry)
    }

    private func allFields(at row: Int, evenHeavy: Bool, for reading: Reading) throws -> [Field] {
        func isLight(_ column: ParquetColumn) -> Bool {
            file.bytesPerRow(of: column, near: row) <= ParquetSample.mostBytesInLightRow
        }
        let shown = file.columns.prefix(evenHeavy ? .max : Self.mostCheapColumns).filter { column in
            evenHeavy || isLight(column) || (column.isText && !file.isDear)
        }
        let read = shown.filter { !list.isPicture($0) && (isLight($0) || !$0.isBinary) }
        let claims = file.prefetch(read, rows: row..<row + 1, for: reading)
        defer { withExtendedLifetime(claims) {} }
        return try shown.flatMap { column in
            if list.isPicture(column) {
                return [Field(name: name(of: column), value: list.address(of: ParquetCell(column), inRow: row))]
            }
            if column.isBinary, !isLight(column) {
                let size = Format.bytes(file.bytesPerRow(of: column, near: row))
                return [Field(name: column.name, value: "(about \(size))")]
            }
            do {
                return try fields(of: column, at: row, for: reading)
            } catch let error where !(error is CancellationError) {
                return [Field(name: column.name, value: "(\(error))")]
            }
        }
    }

    private func fields(of column: ParquetColumn, at row: Int, for reading: Reading) throws -> [Field] {
        try reading.checkpoint()
        let cursor = ColumnCursor(column, of: file, rows: row..<row + 1, limit: .text, for: reading)
        let spell = list.features.spelling(of: column)
        var fields: [Field] = []
        try cursor.nextRow()
        repeat {
            guard let value = try cursor.takeValue() else { continue }
            fields.append(Field(name: column.fieldName(elements: cursor.elements), value: spell(value)))
        } while try fields.count <= Self.mostEntriesShown && cursor.nextEntry()
        if fields.isEmpty { return [Field(name: column.name, value: "")] }
        guard fields.count > (column.isText ? Self.mostEntriesApart : 1) else { return fields }
        let cut = fields.count > Self.mostEntriesShown ? ["…"] : []
        let values = fields.prefix(Self.mostEntriesShown).map(\.value) + cut
        return [Field(name: column.name, value: values.joined(separator: ", "))]
    }
}
