import Catalog
import Platform
import Support

/// Pictures that a thread reads: from the disk, from the list, or from inside another file. They are never kept, so
/// a file that has changed is read as it is now.
final class LocalBytes: Bytes {
    private let budget: ByteBudget
    private let threads: WorkerThreads
    private let containers: (any PictureContainers)?

    init(budget: ByteBudget, threads: WorkerThreads, containers: (any PictureContainers)? = nil) {
        self.budget = budget
        self.threads = threads
        self.containers = containers
    }

    func subscribe(
        to picture: PictureRef, portion: Portion, progress: @escaping @Sendable (DownloadProgress) -> Void,
        completion: @escaping @Sendable (Result<Payload, any Error>) -> Void
    ) -> Subscription {
        let read = LocalRead(
            picture, portion: portion, share: budget.makeShare(), containers: containers, on: threads,
            progress: progress, completion: completion)
        read.start()
        return Subscription { read.cancel() }
    }

    var landedByteCount: Int { containers?.listByteCount ?? 0 }

    func held(_ picture: PictureRef, portion: Portion) -> Payload? { nil }

    func snapshot(of picture: PictureRef) -> Snapshot? { nil }

    func forget(_ picture: PictureRef) {}

    func forgetAll() {}

    /// A read soon ends by itself.
    func hangUpAll() {}

    func stop() {
        threads.stop()
    }
}
