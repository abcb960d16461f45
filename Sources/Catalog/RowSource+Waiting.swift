import Foundation
import Support

extension RowSource {
    /// Soon enough that nobody sees the delay in cancelling.
    private static var checkpointInterval: DispatchTimeInterval { .milliseconds(10) }

    /// Waits for the row if it has to, so it is not for the screen's thread.
    package func waitForRow(at index: RowIndex) throws -> Row {
        if case .here(let row) = slot(at: index) { return row }
        let rows = try waitForRows(index..<index + 1, checkpoint: {})
        guard let row = rows.first else { throw Failure("row \(index + 1) is not in the list") }
        return row
    }

    /// Fetches rows and waits for them. If the checkpoint throws, the fetch is cancelled.
    package func waitForRows(_ range: Range<RowIndex>, checkpoint: Checkpoint) throws -> [Row] {
        try Self.wait(checkpoint: checkpoint) { fetch(range, completion: $0) }
    }

    /// The same for all the fields of a row.
    package func waitForFields(at index: RowIndex) throws -> [Field] {
        try Self.wait(checkpoint: {}) { fetchFields(.all, at: index, completion: $0) }
    }

    private static func wait<Element>(
        checkpoint: Checkpoint, for start: (@escaping @Sendable (Result<[Element], any Error>) -> Void) -> Subscription
    ) throws -> [Element] {
        let answer = Locked<Result<[Element], any Error>>(.success([]))
        let answered = DispatchSemaphore(value: 0)
        let subscription = start { result in
            answer.withLock { $0 = result }
            answered.signal()
        }
        while answered.wait(timeout: .now() + checkpointInterval) == .timedOut {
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
