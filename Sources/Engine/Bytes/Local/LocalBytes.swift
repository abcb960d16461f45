import Catalog
import Platform
import Support

/// Pictures that need no network. They are never kept, so a file that has changed is read as it is now.
final class LocalBytes: Bytes {
    private let budget: ByteBudget
    private let diskThreads: WorkerThreads

    init(budget: ByteBudget, diskThreads: WorkerThreads) {
        self.budget = budget
        self.diskThreads = diskThreads
    }

    func subscribe(
        to picture: PictureRef, portion: Portion, progress: @escaping @Sendable (DownloadProgress) -> Void,
        completion: @escaping @Sendable (Result<Payload, any Error>) -> Void
    ) -> Subscription {
        let read = LocalRead(
            picture, portion: portion, share: budget.makeShare(), progress: progress, completion: completion)
        diskThreads.run { read.run() }
        return Subscription { read.cancel() }
    }

    func held(_ picture: PictureRef, portion: Portion) -> Payload? { nil }

    func snapshot(of picture: PictureRef) -> Snapshot? { nil }

    func forget(_ picture: PictureRef) {}

    func forgetAll() {}

    /// There is nobody to hang up on, and a read soon ends by itself.
    func hangUpAll() {}

    func stop() {
        diskThreads.stop()
    }
}
