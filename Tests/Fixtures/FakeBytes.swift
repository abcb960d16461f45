import Bytes
import Catalog
import Support

/// Bytes that come only when a test hands them over, so that it can hold downloads still and count them.
final class FakeBytes: Bytes {
    private struct Request {
        let picture: PictureRef
        let portion: Portion
        let progress: @Sendable (DownloadProgress) -> Void
        let completion: @Sendable (Result<Payload, any Error>) -> Void
    }

    private struct State {
        var all: [Request] = []
        var open: Set<Int> = []
        var cancelled: [PictureRef] = []
        var forgotten: [PictureRef] = []
        var arrived: [PictureRef: Snapshot] = [:]
        var snapshotCount = 0
    }

    private let state = Locked(State())

    var requested: [PictureRef] { state.current.all.map(\.picture) }
    var portions: [Portion] { state.current.all.map(\.portion) }
    var cancelled: [PictureRef] { state.current.cancelled }
    var forgotten: [PictureRef] { state.current.forgotten }
    var snapshotCount: Int { state.current.snapshotCount }

    func isOpen(_ picture: PictureRef) -> Bool { openRequest(for: picture) != nil }

    func answer(_ picture: PictureRef, with result: Result<Payload, any Error>) {
        if let number = openRequest(for: picture) { end(number, with: result) }
    }

    /// A request keeps its operation alive. Call this only when none is open.
    func forgetRequests() {
        state.withLock { $0.all = [] }
    }

    /// Lets the start of a file arrive, in place of any that had, and leaves its download running.
    func bring(_ count: Int, of file: [UInt8], to picture: PictureRef) {
        guard let number = openRequest(for: picture) else { return }
        state.withLock { $0.arrived[picture] = Snapshot(bytes: Array(file.prefix(count)), total: file.count) }
        var progress = DownloadProgress()
        progress.held = count
        progress.total = file.count
        state.current.all[number].progress(progress)
    }

    func subscribe(
        to picture: PictureRef, portion: Portion, progress: @escaping @Sendable (DownloadProgress) -> Void,
        completion: @escaping @Sendable (Result<Payload, any Error>) -> Void
    ) -> Subscription {
        let number = state.withLock { state in
            state.all.append(Request(picture: picture, portion: portion, progress: progress, completion: completion))
            state.open.insert(state.all.count - 1)
            return state.all.count - 1
        }
        return Subscription { self.end(number, with: .failure(CancellationError())) }
    }

    func held(_ picture: PictureRef, portion: Portion) -> Payload? { nil }

    func snapshot(of picture: PictureRef) -> Snapshot? {
        state.withLock { state in
            state.snapshotCount += 1
            return state.arrived[picture]
        }
    }

    func forget(_ picture: PictureRef) {
        state.withLock { $0.forgotten.append(picture) }
    }

    func forgetAll() {}

    func hangUpAll() {
        for number in state.current.open { end(number, with: .failure(CancellationError())) }
    }

    func stop() {
        hangUpAll()
    }

    private func openRequest(for picture: PictureRef) -> Int? {
        state.withLock { state in state.open.sorted().first { state.all[$0].picture == picture } }
    }

    private func end(_ number: Int, with result: Result<Payload, any Error>) {
        let request: Request? = state.withLock { state in
            guard state.open.remove(number) != nil else { return nil }
            if case .failure(is CancellationError) = result { state.cancelled.append(state.all[number].picture) }
            return state.all[number]
        }
        request?.completion(result)
    }
}
