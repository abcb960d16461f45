import Foundation
import Support

/// A list of pictures, wherever its rows are. An index always means the same row.
///
/// A list that is still being read is a series of sources, each with more rows than the one before.
package protocol RowSource: Sendable {
    var count: Int { get }
    var columns: [Column] { get }
    /// Whether rows are read as they are asked for, so that going through all of them is dear.
    var isReadOnDemand: Bool { get }

    /// Never waits, so the screen's thread may call it.
    func slot(at index: RowIndex) -> RowSlot

    /// Gets rows that may not be here yet. `completion` is called exactly once, on any thread.
    func fetch(
        _ range: Range<RowIndex>, completion: @escaping @Sendable (Result<[Row], any Error>) -> Void
    ) -> Subscription

    /// Those values of a row that are at hand. Never waits.
    func fields(at index: RowIndex) -> [Field]
    /// All that are worth showing, of a list that is read on demand. `completion` is called as that of `fetch` is.
    func fetchFields(at index: RowIndex, completion: @escaping @Sendable (Result<[Field], any Error>) -> Void)
        -> Subscription

    /// The row as the list wrote it. Nil unless the list is one of lines.
    func record(at index: RowIndex) -> Record?

    /// Tells rows apart that differ only in their other fields. The same in every run, and 0 where there are none.
    func checksum(at index: RowIndex) -> UInt32

    /// A short cut to a row's address and name, where they are printable ASCII and lie in the list as they are.
    /// `body` is not called for any other row, nor for a local file.
    func showPlainTexts(at index: RowIndex, to body: (_ address: RawBytes, _ name: RawBytes) -> Void)

    /// The matching rows from an index on. Unless a source has a quicker way, every row is fetched and looked at.
    func search(for query: Query, from first: RowIndex, checkpoint: Checkpoint) throws -> [UInt32]
}

/// A row's place in a list, and whether the row is there to be had.
package enum RowSlot: Equatable, Sendable {
    case here(Row)
    case notHereYet
}

/// A line of a list, byte for byte.
package struct Record: Sendable {
    /// What the list had above its first row.
    package let header: [UInt8]
    package let line: ArraySlice<UInt8>

    package init(header: [UInt8], line: ArraySlice<UInt8>) {
        self.header = header
        self.line = line
    }
}

extension RowSource {
    /// Soon enough that nobody sees the delay in cancelling.
    private static var checkpointInterval: DispatchTimeInterval { .milliseconds(10) }

    package var isReadOnDemand: Bool { false }

    package func fetchFields(at index: RowIndex, completion: @escaping @Sendable (Result<[Field], any Error>) -> Void)
        -> Subscription
    {
        completion(.success(fields(at: index)))
        return Subscription {}
    }

    package func checksum(at index: RowIndex) -> UInt32 { 0 }

    package func showPlainTexts(at index: RowIndex, to body: (RawBytes, RawBytes) -> Void) {}

    /// Waits for the row if it has to, so it is not for the screen's thread.
    package func waitForRow(at index: RowIndex) throws -> Row {
        if case .here(let row) = slot(at: index) { return row }
        let rows = try waitForRows(index..<index + 1, checkpoint: {})
        guard let row = rows.first else { throw Failure("row \(index + 1) is not in the list") }
        return row
    }

    /// Fetches rows and waits for them. If the checkpoint throws, the fetch is cancelled.
    package func waitForRows(_ range: Range<RowIndex>, checkpoint: Checkpoint) throws -> [Row] {
        let answer = Locked<Result<[Row], any Error>>(.success([]))
        let answered = DispatchSemaphore(value: 0)
        let subscription = fetch(range) { result in
            answer.withLock { $0 = result }
            answered.signal()
        }
        while answered.wait(timeout: .now() + Self.checkpointInterval) == .timedOut {
            do {
                try checkpoint()
            } catch {
                subscription.cancel()
                throw error
            }
        }
        return try answer.current.get()
    }
}
