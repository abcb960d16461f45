import Catalog
import Platform
import Support

/// Pictures that need no network. They are never kept, so a file that has changed is read as it is now.
final class LocalBytes: Bytes {
    private let diskThreads: WorkerThreads

    init(diskThreads: WorkerThreads) {
        self.diskThreads = diskThreads
    }

    /// A cancel sets a flag, and the read throws at its next checkpoint.
    func subscribe(
        to picture: PictureRef, portion: Portion, progress: @escaping @Sendable (DownloadProgress) -> Void,
        completion: @escaping @Sendable (Result<Payload, any Error>) -> Void
    ) -> Subscription {
        let isCancelled = Locked(false)
        let checkpoint: Checkpoint = {
            if isCancelled.current { throw CancellationError() }
        }
        diskThreads.run {
            let result = Result { try Self.read(picture, portion: portion, checkpoint: checkpoint) }
            completion(result)
        }
        return Subscription {
            isCancelled.withLock { $0 = true }
        }
    }

    func held(_ picture: PictureRef, portion: Portion) -> Payload? { nil }

    func forget(_ picture: PictureRef) {}

    func forgetAll() {}

    /// There is nobody to hang up on, and a read soon ends by itself.
    func hangUpAll() {}

    func stop() {
        diskThreads.stop()
    }

    private static func read(_ picture: PictureRef, portion: Portion, checkpoint: Checkpoint) throws -> Payload {
        try checkpoint()
        switch picture {
        case .file(let path): return try LocalFile.read(path, portion: portion, checkpoint: checkpoint)
        case .inline(let url): return Payload(whole: try DataURL.content(of: url))
        case .invalid(let reason): throw Failure(reason)
        case .web: throw Failure("not a local picture")
        }
    }
}
