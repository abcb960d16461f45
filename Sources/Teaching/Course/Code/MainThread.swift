import Foundation

#if MENDED
private let downloads: OperationQueue = OperationQueue()

#endif
/// The list calls this on the main thread, for each row that appears.
@MainActor
func loadRow(
    _ name: String, from server: SlowServer,
    show: @escaping @MainActor (Photo?) -> Void
) {
    let transfer = server.transfer(of: name)
    #if BROKEN
    let photo = transfer.requestAndWait()
    show(photo)
    #else
    // This returns at once. One of the queue's threads waits instead.
    downloads.addOperation {
        let photo = transfer.requestAndWait()
        // Only the main thread may touch the screen.
        DispatchQueue.main.async { show(photo) }
    }
    #endif
}
