import Catalog
import Support

/// Every row of a table is here already.
extension RowTable: RowSource {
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
}
