import Foundation

/// What a table view's delegate needs in order to load its rows.
@MainActor
final class PhotoTable {
    private var pending: [Int: Operation] = [:]

    func willDisplay(row: Int) {
        guard pending[row] == nil else { return }
        let download = RowDownload(server.transfer(of: "row \(row)"))
        download.completionBlock = { [weak self, weak download] in
            guard let self, let download else { return }
            DispatchQueue.main.async { self.complete(download, row: row) }
        }
        pending[row] = download
        queue.addOperation(download)
    }

    func didEndDisplaying(row: Int) {
        #if MENDED
        // The queue holds it too, so letting go of it would stop nothing.
        pending[row]?.cancel()
        #endif
        pending[row] = nil
    }

    private func complete(_ download: RowDownload, row: Int) {
        // The row may have left meanwhile, or left and come back.
        guard pending[row] === download else { return }
        #if MENDED
        pending[row] = nil
        #endif
        if let photo = download.photo { show(row, photo) }
    }

    /// Whether the row has a spinner.
    func isLoading(row: Int) -> Bool { pending[row] != nil }

    private let server: SlowServer
    private let queue: OperationQueue
    private let show: (Int, Photo) -> Void

    init(
        server: SlowServer, queue: OperationQueue,
        show: @escaping (Int, Photo) -> Void
    ) {
        self.server = server
        self.queue = queue
        self.show = show
    }
}

private final class RowDownload: Operation, @unchecked Sendable {
    private let transfer: Transfer
    private(set) var photo: Photo?

    init(_ transfer: Transfer) { self.transfer = transfer }

    override func main() { photo = transfer.requestAndWait() }

    override func cancel() {
        super.cancel()
        transfer.hangUp()
    }
}
