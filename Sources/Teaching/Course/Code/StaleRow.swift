import Foundation

@MainActor
final class RowPainter {
    private var pending: [Int: Operation] = [:]

    /// Loads a picture for the row, in place of any that is on its way.
    func load(_ name: String, row: Int) {
        pending[row]?.cancel()
        let attempt = Attempt(server.transfer(of: name))
        attempt.completionBlock = { [weak self, weak attempt] in
            guard let self, let attempt else { return }
            DispatchQueue.main.async { self.complete(attempt, row: row) }
        }
        pending[row] = attempt
        queue.addOperation(attempt)
    }

    private func complete(_ attempt: Attempt, row: Int) {
        #if MENDED
        // A cancel cannot recall a result. Ask here, on the main thread,
        // where the answer cannot change before the row is painted.
        guard pending[row] === attempt else { return }
        #endif
        pending[row] = nil
        if let photo = attempt.photo { paint(row, photo) }
    }

    /// Whether the row has an attempt that a cancel would find.
    func isLoading(row: Int) -> Bool { pending[row] != nil }

    private let server: SlowServer
    private let queue: OperationQueue = OperationQueue()
    private let paint: (Int, Photo) -> Void

    init(server: SlowServer, paint: @escaping (Int, Photo) -> Void) {
        self.server = server
        self.paint = paint
    }
}

/// Work that cannot be interrupted once it has begun.
private final class Attempt: Operation, @unchecked Sendable {
    private let transfer: Transfer
    private(set) var photo: Photo?

    init(_ transfer: Transfer) { self.transfer = transfer }

    override func main() { photo = transfer.requestAndWait() }
}
