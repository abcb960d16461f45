import Foundation

/// Wraps a call that begins a download and only then gives you its handle.
func downloadPhoto(_ name: String, from server: SlowServer) async -> Photo?
{
    let slot = TransferSlot()
    return await withTaskCancellationHandler {
        await withCheckedContinuation { continuation in
            let transfer = server.request(name) { photo in
                continuation.resume(returning: photo)
            }
            slot.keep(transfer)
        }
    } onCancel: {
        slot.hangUp()
    }
}

/// onCancel may run on any thread, hence the lock.
private final class TransferSlot: @unchecked Sendable {
    private let lock: NSLock = NSLock()
    private var transfer: Transfer?
    #if MENDED
    private var wasCancelled: Bool = false
    #endif

    func keep(_ transfer: Transfer) {
        lock.withLock { self.transfer = transfer }
        #if MENDED
        // Whichever of the two comes second does the hanging up.
        if lock.withLock({ wasCancelled }) { transfer.hangUp() }
        #endif
    }

    func hangUp() {
        #if MENDED
        lock.withLock { wasCancelled = true }
        #endif
        // Outside the lock, since a real one might call back at once.
        let kept = lock.withLock { transfer }
        kept?.hangUp()
    }
}
