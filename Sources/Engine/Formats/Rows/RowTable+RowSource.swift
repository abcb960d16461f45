import Catalog
import Support

/// Every row of a table is here already.
extension RowTable: RowSource {
    /// The fields of the first records, in the order they first appear. One whose values differ in kind is text.
    /// It reads those records again each time, so keep the answer.
    package var columns: [Column] {
        var names: [String] = []
        var kinds: [String: Set<Column.Kind>] = [:]
        for index in 0..<min(count, FieldChoice.sampleSize) {
            let (batch, offset) = locate(index)
            for column in batch.record(at: offset).withUnsafeBytes(batch.shape.columns) {
                if kinds[column.name] == nil {
                    names.append(column.name)
                    kinds[column.name] = []
                }
                if let kind = column.kind { kinds[column.name]?.insert(kind) }
            }
        }
        return names.map { name in
            guard let seen = kinds[name], seen.count == 1, let kind = seen.first else {
                return Column(name: name, kind: .text)
            }
            return Column(name: name, kind: kind)
        }
    }

    package func slot(at index: RowIndex) -> RowSlot {
        .here(self[index])
    }

    package func fetch(
        _ range: Range<RowIndex>, completion: @escaping @Sendable (Result<[Row], any Error>) -> Void
    ) -> Subscription {
        completion(.success(range.map { self[$0] }))
        return Subscription {}
    }

    package func record(at index: RowIndex) -> Record? {
        let (batch, offset) = locate(index)
        guard let header = batch.shape.header else { return nil }
        let line = batch.record(at: offset)
        guard batch.hadCarriageReturns else { return Record(header: header, line: line) }
        let restore = CarriageReturnConversion.original
        return Record(header: restore(header[...]), line: restore(line)[...])
    }

    package func fields(at index: RowIndex) -> [Field] {
        let (batch, offset) = locate(index)
        let own = batch.record(at: offset).withUnsafeBytes(batch.shape.fields)
        return batch.annotations?.completing(own, of: batch[offset]) ?? own
    }
}
