import Catalog
import Support

extension RowBatch {
    func fields(at offset: Int) -> [Field] {
        let own = record(at: offset).withUnsafeBytes(shape.fields)
        return annotations?.completing(own, of: self[offset]) ?? own
    }

    /// For a batch from a Parquet file.
    func parquetRow(at offset: Int) -> Int {
        record(at: offset).withUnsafeBytes { $0.loadUnaligned(as: Int.self) }
    }

    /// A block whose rows are these offsets, or the first of them. Nil if there is no quick way to these fields.
    func quickTexts(of columns: [Column], at offsets: Range<Int>, checkpoint: Checkpoint) throws -> FieldBlock? {
        let block = FieldBlock(rows: offsets, fieldCount: columns.count)
        switch shape {
        case .table(_, let scanner, let names):
            pickCells(columns.map { names.firstIndex(of: $0.name) }, of: names.count, with: scanner, into: block)
        case .json, .jsonLines, .markup, .companions:
            let arePlain = !columns.contains { $0.name == JSONValue.wholeField }
            guard arePlain, annotations == nil, columns.count <= JSONFieldPicker.mostFurtherFields else { return nil }
            pickMembers(columns.map(\.name), into: block)
        case .parquet(let file):
            return try texts(of: columns, in: file, at: offsets, checkpoint: checkpoint)
        case .noRecords, .lines, .arrays:
            return nil
        }
        return block
    }

    /// `wanted` has the number of each field's column, if this table has it. An empty cell counts as no value.
    private func pickCells(_ wanted: [Int?], of width: Int, with scanner: TableScanner, into block: FieldBlock) {
        let buffer = ByteBuffer()
        var cells: [TableScanner.Cell] = []
        func scan(_ record: RawBytes, with scanner: TableScanner, into cells: inout [TableScanner.Cell]) {
            cells.removeAll(keepingCapacity: true)
            _ = scanner.scanRecord(in: record, from: 0, isAtEnd: true) { cells.append($0) }
        }
        bytes.withUnsafeBytes { bytes in
            for offset in block.rows {
                let record = bytes.part(entries[offset].record.range)
                scan(record, with: scanner, into: &cells)
                if let careful = scanner.keepingAddresses(in: record, cutInto: cells.count, toGet: width) {
                    scan(record, with: careful, into: &cells)
                }
                for (column, texts) in zip(wanted, block.texts) {
                    var text = RawBytes.empty
                    if let column, column < cells.count { text = cells[column].content(in: record, using: buffer) }
                    texts.append(text.isEmpty ? nil : text)
                }
            }
        }
    }

    private func pickMembers(_ paths: [String], into block: FieldBlock) {
        let picker = JSONFieldPicker(name: nil, further: paths)
        bytes.withUnsafeBytes { bytes in
            for offset in block.rows {
                var scanner = JSONScanner(bytes: bytes.part(entries[offset].record.range))
                // A row may have no record, and then has none of the fields.
                try? picker.pick(from: &scanner, key: nil, depth: 0)
                for (number, texts) in block.texts.enumerated() { texts.append(picker.further(number)) }
            }
        }
    }

    /// One row of the file may have given several here, one for each of its pictures.
    private func texts(of columns: [Column], in file: ParquetFields, at offsets: Range<Int>, checkpoint: Checkpoint)
        throws -> FieldBlock
    {
        let fileRows = parquetRow(at: offsets.lowerBound)..<parquetRow(at: offsets.upperBound - 1) + 1
        let read = try file.texts(of: columns, in: fileRows, checkpoint: checkpoint)
        let rows = offsets.lazy.map(parquetRow).prefix(while: read.rows.contains)
        let block = FieldBlock(rows: offsets.prefix(rows.count), fieldCount: columns.count)
        for (texts, ofFile) in zip(block.texts, read.texts) {
            for row in rows { texts.append(ofFile[row - read.rows.lowerBound]) }
        }
        return block
    }
}
