import Catalog
import Networking
import Platform
import Support

/// Bytes belong to addresses, not to rows. This keeps what has arrived of each, and runs one transfer for all who
/// want the same address, until the last of them leaves.
package final class ByteStore: Bytes {
    private struct State {
        var held: RecentlyUsed<String, Payload> = RecentlyUsed(budget: ByteStore.budget)
        var downloads: [String: SharedDownload] = [:]
        var subscriberCount: Int = 0
        /// Completions finish operations, so they are called once the lock is released.
        var afterwards: [() -> Void] = []
    }

    /// About 150 photos from the web, or a screenful straight from a camera.
    private static let budget: Int = 48_000_000

    private let transport: Transport
    private let cache: DiskCache?
    private let diskThreads: WorkerThreads = WorkerThreads(name: "disk", limit: 2)
    private let state: Locked<State> = Locked(State())

    package init(network: NetworkSettings, cache: CacheSettings?) {
        self.cache = cache.map { DiskCache($0, privateHeaders: network.privateHeaders) }
        transport = Transport(settings: network)
    }

    /// The bytes, if enough of them are in memory.
    package func held(_ location: PictureRef, portion: Portion) -> Payload? {
        guard case .web(let text) = location else { return nil }
        return state.withLock { $0.held.use(text) }.flatMap { $0.covers(portion) ? $0 : nil }
    }

    package func forget(_ location: PictureRef) {
        guard case .web(let text) = location else { return }
        state.withLock { $0.held.remove(text) }
        cache?.remove(text)
    }

    /// `completion` is called exactly once, on any thread.
    package func subscribe(
        to location: PictureRef, portion: Portion, progress: @escaping @Sendable (DownloadProgress) -> Void,
        completion: @escaping @Sendable (Result<Payload, any Error>) -> Void
    ) -> Subscription {
        guard case .web(let text) = location else {
            return readLocally(location, portion: portion, completion: completion)
        }
        return change { state in
            state.subscriberCount += 1
            let id = state.subscriberCount
            let download = state.downloads[text] ?? SharedDownload(location: text)
            download.subscribers.append(.init(id: id, portion: portion, progress: progress, completion: completion))
            if state.downloads.updateValue(download, forKey: text) == nil {
                lookUp(download, &state)
            } else {
                answerThoseWithEnough(download, &state)
            }
            return Subscription { self.unsubscribe(id, from: download) }
        }
    }

    /// Where a cancel arrives. If nobody else wants the address, `complete` hangs up.
    private func unsubscribe(_ id: Int, from download: SharedDownload) {
        change { state in complete(download, with: .failure(CancellationError()), &state) { $0.id == id } }
    }

    package func hangUpAll() {
        change { state in
            for download in state.downloads.values { complete(download, with: .failure(CancellationError()), &state) }
        }
    }

    package func forgetAll() {
        state.withLock { $0.held.removeAll() }
    }

    package func stop() {
        hangUpAll()
        transport.stop()
        diskThreads.stop()
        cache?.finishWriting()
    }

    private func readLocally(
        _ location: PictureRef, portion: Portion, completion: @escaping @Sendable (Result<Payload, any Error>) -> Void
    )
        -> Subscription
    {
        let isCancelled = Locked(false)
        diskThreads.run {
            completion(
                Result {
                    try LocalBytes.read(location, portion: portion) {
                        if isCancelled.current { throw CancellationError() }
                    }
                })
        }
        return Subscription { isCancelled.withLock { $0 = true } }
    }

    /// Finds what is here already: in memory, or else on disk.
    private func lookUp(_ download: SharedDownload, _ state: inout State) {
        let held = state.held.use(download.location)
        guard held == nil, let cache else { return begin(download, from: held ?? Payload(), &state) }
        diskThreads.run { [self] in
            guard change({ _ in !download.subscribers.isEmpty }) else { return }
            let cached = cache.read(download.location)
            change { if !download.subscribers.isEmpty { begin(download, from: cached ?? Payload(), &$0) } }
        }
    }

    private func begin(_ download: SharedDownload, from payload: Payload, _ state: inout State) {
        do { download.fetch = Fetch(try WebAddress(download.location), from: payload) } catch {
            return complete(download, with: .failure(error), &state)
        }
        state.held.remove(download.location)
        answerThoseWithEnough(download, &state)
        ask(download)
    }

    /// Does nothing once everyone has been answered.
    private func ask(_ download: SharedDownload) {
        guard let request = download.fetch?.nextRequest(for: download.subscribers.map(\.portion)) else { return }
        hangUp(download)
        let number = download.transferNumber
        download.transfer = transport.start(request) { [self] event in
            change { if download.transferNumber == number { take(event, for: download, &$0) } }
        }
    }

    private func hangUp(_ download: SharedDownload) {
        download.transfer.take().map(transport.cancel)
        download.transferNumber += 1
    }

    private func take(_ event: TransferEvent, for download: SharedDownload, _ state: inout State) {
        guard let step = download.fetch?.take(event) else { return }
        download.reportProgress(after: event)
        switch step {
        case .carryOn:
            guard case .body = event, download.fetch?.payload.isNearlyWhole == false else { return }
            answerThoseWithEnough(download, &state, isNew: true)
        case .askAgain: ask(download)
        case .done:
            answerThoseWithEnough(download, &state, isNew: true)
            ask(download)
        case .failed(let failure): complete(download, with: .failure(failure), &state)
        }
    }

    private func answerThoseWithEnough(_ download: SharedDownload, _ state: inout State, isNew: Bool = false) {
        guard let payload = download.fetch?.payload, !payload.isStale,
            download.subscribers.contains(where: { payload.covers($0.portion) })
        else { return }
        download.isWorthCaching = download.isWorthCaching || isNew
        complete(download, with: .success(payload), &state) { payload.covers($0.portion) }
    }

    /// Answers some of the subscribers. When none is left it hangs up, and keeps the bytes for whoever comes next.
    private func complete(
        _ download: SharedDownload, with result: Result<Payload, any Error>, _ state: inout State,
        for isAnswered: (SharedDownload.Subscriber) -> Bool = { _ in true }
    ) {
        let answered = download.subscribers.filter(isAnswered)
        download.subscribers.removeAll { subscriber in answered.contains { $0.id == subscriber.id } }
        state.afterwards += answered.map { subscriber in { subscriber.completion(result) } }
        guard !answered.isEmpty, download.subscribers.isEmpty else { return }
        hangUp(download)
        state.downloads[download.location] = nil
        guard let payload = download.fetch.take()?.payload, !payload.bytes.isEmpty, !payload.isStale else { return }
        if download.isWorthCaching { cache?.write(payload, for: download.location) }
        state.held.insert(
            payload, for: download.location, cost: payload.bytes.capacity + download.location.utf8.count + 256)
    }

    @discardableResult
    private func change<Result>(_ body: (inout State) -> Result) -> Result {
        let (result, afterwards) = state.withLock { state in
            defer { state.afterwards = [] }
            return (body(&state), state.afterwards)
        }
        for call in afterwards { call() }
        return result
    }
}
