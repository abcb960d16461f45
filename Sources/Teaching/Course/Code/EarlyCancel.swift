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
        lock.withLock {
            self.transfer = transfer
            #if MENDED
            // Whichever of the two comes second does the hanging up.
            if wasCancelled { transfer.hangUp() }
            #endif
        }
    }

    func hangUp() {
        lock.withLock {
            #if MENDED
            wasCancelled = true
            #endif
            transfer?.hangUp()
        }
    }
}
