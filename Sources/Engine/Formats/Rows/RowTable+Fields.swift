import Catalog
import Platform
import Support

/// A record is taken apart only when someone asks for its fields.
extension RowTable {
    package func columns(inFirst rowCount: Int) -> [Column] {
        var survey = ColumnSurvey()
        var stated: [Column] = []
        for (batch, start) in zip(batches, starts) {
            if case .parquet(let file) = batch.shape {
                stated += file.columns.filter { !stated.contains($0) }
                continue
            }
            if case .table(_, let scanner, let names) = batch.shape {
                // Even those that only a later list has, or that the first rows are too short for.
                for name in names { survey.add(Field(name: name, value: "")) }
                if scanner.delimiter.is(";") { survey.likelyMark = .comma }
            }
            for offset in 0..<(rowCount - start).clamped(to: 0...batch.count) {
                add(recordAt: offset, of: batch, to: &survey)
            }
        }
        return (stated + survey.columns).withoutRepeats(of: \.name)
    }

    package func fields(at index: RowIndex) -> [Field] {
        let (batch, offset) = locate(index)
        return batch.fields(at: offset)
    }

    package func fetchFields(
        _ wanted: WantedFields, at index: RowIndex, completion: @escaping @Sendable (Result<[Field], any Error>) -> Void
    ) -> Subscription {
        let (batch, offset) = locate(index)
        if case .parquet(let file) = batch.shape {
            return file.fetchFields(wanted, at: batch.parquetRow(at: offset), completion: completion)
        }
        completion(.success(batch.fields(at: offset).picking(wanted)))
        return Subscription {}
    }

    /// Goes as far as the first row's batch does, and for most formats makes no strings.
    package func texts(of columns: [Column], in rows: Range<RowIndex>, checkpoint: Checkpoint) throws -> FieldBlock {
        let (batch, offset) = locate(rows.lowerBound)
        let offsets = (offset..<batch.count).prefix(rows.count).prefix(FieldBlock.usualRowCount)
        let inBatch = rows.prefix(offsets.count)
        guard var block = try batch.quickTexts(of: columns, at: offsets, checkpoint: checkpoint) else {
            return try textsOneByOne(of: columns, in: inBatch, checkpoint: checkpoint)
        }
        // The quick way finds single values only, except in Parquet.
        let hasReadArrays = if case .parquet = batch.shape { true } else { false }
        for (place, column) in columns.enumerated() where column.isArray && !hasReadArrays {
            block.texts[place] = try textsOneByOne(of: [column], in: inBatch, checkpoint: checkpoint).texts[0]
        }
        return block.moved(by: rows.lowerBound - offset)
    }

    package func picture(at address: String, ofRow index: RowIndex) -> PictureRef {
        let (batch, offset) = locate(index)
        guard case .companions = batch.shape, case .file(let path) = batch[offset].picture else {
            return batch.place.locate(value: address)
        }
        // In a folder, the value is from a file beside the picture or above it, and starts from there.
        let folders = sequence(first: Files.folder(of: path) ?? "") { $0 == "/" ? nil : Files.folder(of: $0) }
        let places = folders.map(ListPlace.folder)
        return (places.first { $0.hasFile(address) } ?? places[0]).locate(value: address)
    }

    private func add(recordAt offset: Int, of batch: RowBatch, to survey: inout ColumnSurvey) {
        guard batch.annotations == nil, let leaves = batch.record(at: offset).withUnsafeBytes(batch.shape.leaves) else {
            for field in batch.fields(at: offset) { survey.add(field) }
            return
        }
        for leaf in leaves {
            survey.add(Field(name: leaf.path, value: leaf.scalar.text.trimmed), stated: leaf.scalar.kind)
        }
    }
}
