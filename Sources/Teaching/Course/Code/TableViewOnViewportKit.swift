#if EXTRA
import Foundation
import ViewportKit

/// The same list. The loader keeps the dictionary, and does the cancelling.
@MainActor
final class PhotoTable {
    private let loader: ViewportLoader<Int, Photo?>
    private var visible: [Int] = []

    func willDisplay(row: Int) {
        if !visible.contains(row) { visible.append(row) }
        loader.show(visible)
    }

    func didEndDisplaying(row: Int) {
        visible.removeAll { $0 == row }
        loader.show(visible)
    }

    init(
        server: SlowServer, queue: OperationQueue,
        show: @escaping (Int, Photo) -> Void
    ) {
        loader = ViewportLoader { row in
            let download = RowDownload(server.transfer(of: "row \(row)"))
            return Job([(download, queue)]) { download.photo }
        } onResult: { row, result in
            if let photo = try? result.get() { show(row, photo) }
        }
    }

    /// Whether the row has a spinner.
    func isLoading(row: Int) -> Bool {
        visible.contains(row) && loader.result(for: row) == nil
    }
}

/// AsyncOperation is ViewportKit's. It holds no thread while it waits.
private final class RowDownload: AsyncOperation, @unchecked Sendable {
    private let transfer: Transfer
    private(set) var photo: Photo?

    init(_ transfer: Transfer) {
        self.transfer = transfer
        super.init()
        onCancel { transfer.hangUp() }
    }

    override func main() {
        transfer.request { photo in
            self.photo = photo
            self.finish()
        }
    }
}
#endif
