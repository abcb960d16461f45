import Foundation

/// The list runs this in a task, and cancels that when the rows leave.
func loadRows(_ names: [String], from server: SlowServer) async -> [Photo] {
    await withTaskGroup(of: Photo?.self) { group in
        for name in names {
            group.addTask { await download(server.transfer(of: name)) }
        }
        var photos: [Photo] = []
        for await case let photo? in group { photos.append(photo) }
        return photos
    }
}

private func download(_ transfer: Transfer) async -> Photo? {
    #if BROKEN
    await withCheckedContinuation { continuation in
        transfer.request { photo in continuation.resume(returning: photo) }
    }
    #else
    await withTaskCancellationHandler {
        await withCheckedContinuation { continuation in
            transfer.request { continuation.resume(returning: $0) }
        }
    } onCancel: {
        // The transfer still calls back, so the continuation resumes once.
        transfer.hangUp()
    }
    #endif
}
