import Catalog
import Support

/// The list, as far as it has been read.
package struct ListProgress: Sendable {
    package var rows: any RowSource = NoRows()
    /// The fields that `rows` take their pictures and names from, and the rows as they were before that.
    package var repicking: (pick: FieldPick, original: any RowSource)?
    /// Whether the reading has ended, well or badly.
    package var hasEnded: Bool = false
    /// Whether it is read only as far as rows are wanted.
    package var pauses: Bool = false
    package var notices: [String] = []
    package var failures: [Failure] = []

    package init() {}

    /// Marks go by these, so that they are found again whatever has been picked.
    var rowsAsRead: any RowSource { repicking?.original ?? rows }

    package var reading: ListReading {
        guard hasEnded else { return .underWay }
        return failures.isEmpty ? .whole : .broken
    }

    /// Why there is nothing to show, once that is certain.
    package var fatalFailure: Failure? {
        guard hasEnded, rows.count == 0 else { return nil }
        return failures.first
    }
}

/// A list of which nothing has been read.
private struct NoRows: RowSource {
    let count: Int = 0

    func slot(at index: RowIndex) -> RowSlot { .notHereYet }
    func fields(at index: RowIndex) -> [Field] { [] }
    func record(at index: RowIndex) -> Record? { nil }

    func fetch(
        _ range: Range<RowIndex>, completion: @escaping @Sendable (Result<[Row], any Error>) -> Void
    ) -> Subscription {
        completion(.success([]))
        return Subscription {}
    }
}
