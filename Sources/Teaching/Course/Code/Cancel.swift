import Foundation

/// Loads one page of a list. When the page leaves, the list calls cancel().
final class PageLoader: Operation, @unchecked Sendable {
    private let transfers: [Transfer]
    private let show: @Sendable (Photo) -> Void

    init(
        _ transfers: [Transfer], show: @escaping @Sendable (Photo) -> Void
    ) {
        self.transfers = transfers
        self.show = show
    }

    override func main() {
        for transfer in transfers {
            #if !BROKEN
            if isCancelled { return }
            #endif
            if let photo = transfer.requestAndWait() { show(photo) }
        }
    }
    #if MENDED

    override func cancel() {
        super.cancel()  // This is what sets isCancelled.
        // main() cannot look at the flag while it waits, so end the wait.
        for transfer in transfers { transfer.hangUp() }
    }
    #endif
}
