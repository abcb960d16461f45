import Catalog
import Platform
import Support

/// One subscription to a picture that a thread reads. A cancel changes the state, and the read throws at its next
/// checkpoint.
final class LocalRead: Sendable {
    private enum State {
        case reading(ByteBudget.Share)
        case waitingForRoom(ByteBudget.Share)
        /// The read has yet to notice.
        case cancelled
        case over
    }

    private let picture: PictureRef
    private let portion: Portion
    private let containers: (any PictureContainers)?
    private let threads: WorkerThreads
    private let report: @Sendable (DownloadProgress) -> Void
    private let completion: @Sendable (Result<Payload, any Error>) -> Void
    private let state: Locked<State>
    private let progress: Locked<DownloadProgress> = Locked(DownloadProgress())

    init(
        _ picture: PictureRef, portion: Portion, share: ByteBudget.Share, containers: (any PictureContainers)?,
        on threads: WorkerThreads,
        progress: @escaping @Sendable (DownloadProgress) -> Void,
        completion: @escaping @Sendable (Result<Payload, any Error>) -> Void
    ) {
        self.picture = picture
        self.portion = portion
        self.containers = containers
        self.threads = threads
        report = progress
        self.completion = completion
        state = Locked(.reading(share))
    }

    func start() {
        threads.run { self.run() }
    }

    private func run() {
        do {
            complete(.success(try read()))
        } catch is LocalFile.NoRoom {
            waitForRoom()
        } catch {
            complete(.failure(error))
        }
    }

    func cancel() {
        let earlier = state.withLock { exchange(&$0, with: .cancelled) }
        if case .waitingForRoom = earlier { complete(.failure(CancellationError())) }
    }

    private func read() throws -> Payload {
        let share = try shareUnlessCancelled()
        switch picture {
        case .file(let path):
            return try LocalFile.read(LocalFile.open(path), portion: portion, share: share, for: reading)
        case .inside(let address):
            guard let containers else { throw Failure("nothing opens such files") }
            let content = try containers.open(address, for: watchedReading)
            return try LocalFile.read(content, portion: portion, share: share, for: watchedReading)
        case .inline(let url): return Payload(whole: try DataURL.content(of: url))
        case .invalid(let reason): throw Failure(reason)
        case .web: throw Failure("not a local picture")
        }
    }

    /// Bytes that were sent for may outlive the read, and must not keep its picture in memory.
    private var reading: Reading {
        Reading { [state] in
            guard case .reading = state.current else { throw CancellationError() }
        } countArrival: { [weak self] count in
            self?.changeProgress { $0.received += count }
        }
    }

    /// For a picture that may be long in coming.
    private var watchedReading: Reading {
        var watched = reading
        watched.noteProgress = { [weak self] count, total in
            self?.changeProgress { progress in
                progress.held = count
                progress.total = total
            }
        }
        return watched
    }

    private func changeProgress(_ change: (inout DownloadProgress) -> Void) {
        progress.withLock { progress in
            change(&progress)
            if case .reading = state.current { report(progress) }
        }
    }

    private func shareUnlessCancelled() throws -> ByteBudget.Share {
        guard case .reading(let share) = state.current else { throw CancellationError() }
        return share
    }

    /// It waits without a thread, so that small files are read meanwhile.
    private func waitForRoom() {
        changeProgress { $0.holdUp = ByteBudget.notice }
        let share: ByteBudget.Share? = state.withLock { state in
            guard case .reading(let share) = state else { return nil }
            state = .waitingForRoom(share)
            return share
        }
        guard let share else { return complete(.failure(CancellationError())) }
        share.whenThereIsRoom { self.readAgain() }
    }

    private func readAgain() {
        let isWanted = state.withLock { state in
            guard case .waitingForRoom(let share) = state else { return false }
            state = .reading(share)
            return true
        }
        guard isWanted else { return }
        changeProgress { $0.holdUp = nil }
        start()
    }

    private func complete(_ result: Result<Payload, any Error>) {
        // With that lock too, so that no report follows the completion.
        progress.withLock { _ in state.withLock { $0 = .over } }
        completion(result)
    }
}
