import Catalog
import Networking
import Platform
import Support

/// Pictures behind addresses. Bytes belong to addresses, not to rows: this runs one transfer for all who want the
/// same address, until the last of them leaves, and keeps what has arrived.
///
/// A cancel goes from `unsubscribe` through `answer` and `close` to `hangUp`, unless `letLand` spares a short part.
final class WebBytes: Bytes {
    struct State {
        var downloads: [String: SharedDownload] = [:]
        var held: HeldPayloads = HeldPayloads()
        var hosts: HabitsByHost = HabitsByHost()
        var landedByteCount: Int = 0
        var lastSubscriberID: Int = 0
        /// Completions finish operations, so they are called once the lock is released.
        var dueCompletions: [() -> Void] = []
    }

    let transport: Transport
    let cache: DiskCache?
    let budget: ByteBudget
    let diskThreads: WorkerThreads
    private let state: Locked<State> = Locked(State())

    init(network: NetworkSettings, cache: CacheSettings?, budget: ByteBudget, diskThreads: WorkerThreads) {
        transport = Transport(settings: network)
        self.cache = cache.map { DiskCache($0, privateHeaders: network.privateHeaders) }
        self.budget = budget
        self.diskThreads = diskThreads
    }

    func subscribe(
        to picture: PictureRef, portion: Portion, progress: @escaping @Sendable (DownloadProgress) -> Void,
        completion: @escaping @Sendable (Result<Payload, any Error>) -> Void
    ) -> Subscription {
        guard case .web(let key) = picture else {
            completion(.failure(Failure("not an http(s) address")))
            return Subscription {}
        }
        return change { state in
            state.lastSubscriberID += 1
            let id = state.lastSubscriberID
            let subscriber = Subscriber(id: id, portion: portion, progress: progress, completion: completion)
            if let download = state.downloads[key] {
                if !download.isWanted { takeBack(download) }
                download.subscribers.append(subscriber)
                answerThoseWithEnough(of: download, &state)
            } else {
                openDownload(of: key, for: subscriber, &state)
            }
            return Subscription { self.unsubscribe(id, from: key) }
        }
    }

    /// Where a cancel arrives.
    private func unsubscribe(_ id: Int, from key: String) {
        change { state in
            guard let download = state.downloads[key] else { return }
            let leaving = download.subscribers.filter { $0.id == id }
            guard !leaving.isEmpty else { return }
            answer(leaving, of: download, with: .failure(CancellationError()), &state)
        }
    }

    /// Completes some of the subscribers. When the last has left, the download is closed, or left to land.
    func answer(
        _ leaving: [Subscriber], of download: SharedDownload, with result: Result<Payload, any Error>,
        _ state: inout State
    ) {
        for subscriber in leaving {
            download.subscribers.removeAll { $0.id == subscriber.id }
            state.dueCompletions.append { subscriber.completion(result) }
        }
        guard !download.isWanted else { return }
        let isLanding = letLand(download, &state)
        if !isLanding { close(download, &state) }
    }

    /// Hangs up, and keeps the bytes for whoever comes next.
    func close(_ download: SharedDownload, _ state: inout State) {
        hangUp(download)
        state.downloads[download.key] = nil
        download.share.settle(at: download.fetch.payload.bytes.count)
        let payload = download.fetch.payload
        guard !payload.bytes.isEmpty, !payload.isStale else { return }
        state.held.keep(payload, for: download.key)
        if download.isWorthCaching { cache?.write(payload, for: download.key) }
    }

    func hangUp(_ download: SharedDownload) {
        for transfer in download.transfers { transport.cancel(transfer) }
        download.current = nil
        download.early = nil
    }

    func hangUpAll() {
        change { state in
            for download in state.downloads.values {
                hangUp(download)
                answer(download.subscribers, of: download, with: .failure(CancellationError()), &state)
            }
        }
    }

    func stop() {
        hangUpAll()
        transport.stop()
        diskThreads.stop()
        cache?.finishWriting()
    }

    var landedByteCount: Int { state.withLock { $0.landedByteCount } }

    func held(_ picture: PictureRef, portion: Portion) -> Payload? {
        guard case .web(let key) = picture else { return nil }
        let payload = state.withLock { $0.held.use(key) }
        guard let payload, payload.covers(portion) else { return nil }
        return payload
    }

    func forget(_ picture: PictureRef) {
        guard case .web(let key) = picture else { return }
        change { state in
            if let download = state.downloads[key], !download.isWanted { close(download, &state) }
            state.held.remove(key)
        }
        cache?.remove(key)
    }

    func forgetAll() {
        state.withLock { state in
            state.held.removeAll()
            state.landedByteCount = 0
        }
    }

    /// Runs the body with the lock held, and then the completions that it has made due.
    func change<Value>(_ body: (inout State) -> Value) -> Value {
        var completions: [() -> Void] = []
        let value = state.withLock { state in
            let value = body(&state)
            completions = state.dueCompletions
            state.dueCompletions = []
            return value
        }
        for complete in completions { complete() }
        return value
    }
}
