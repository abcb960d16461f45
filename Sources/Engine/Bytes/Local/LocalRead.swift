import Catalog
import Support

/// One subscription to a local picture. A cancel changes the state, and the read throws at its next checkpoint.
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
    private let progress: @Sendable (DownloadProgress) -> Void
    private let completion: @Sendable (Result<Payload, any Error>) -> Void
    private let state: Locked<State>

    init(
        _ picture: PictureRef, portion: Portion, share: ByteBudget.Share,
        progress: @escaping @Sendable (DownloadProgress) -> Void,
        completion: @escaping @Sendable (Result<Payload, any Error>) -> Void
    ) {
        self.picture = picture
        self.portion = portion
        self.progress = progress
        self.completion = completion
        state = Locked(.reading(share))
    }

    func run() {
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
            return try LocalFile.read(path, portion: portion, share: share) { _ = try self.shareUnlessCancelled() }
        case .inline(let url): return Payload(whole: try DataURL.content(of: url))
        case .invalid(let reason): throw Failure(reason)
        case .web: throw Failure("not a local picture")
        }
    }

    private func shareUnlessCancelled() throws -> ByteBudget.Share {
        guard case .reading(let share) = state.current else { throw CancellationError() }
        return share
    }

    /// It waits without a thread, so that small files are read meanwhile.
    private func waitForRoom() {
        var notice = DownloadProgress()
        notice.holdUp = ByteBudget.notice
        progress(notice)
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
        progress(DownloadProgress())
        run()
    }

    private func complete(_ result: Result<Payload, any Error>) {
        state.withLock { $0 = .over }
        completion(result)
    }
}
