import Networking
import Support

// Where a download's bytes come from: memory, or else the disk cache, and for what is still missing the network.
extension WebBytes {
    func openDownload(of key: String, for subscriber: Subscriber, _ state: inout State) {
        let download: SharedDownload
        do {
            download = try SharedDownload(key, for: subscriber, share: budget.makeShare())
        } catch {
            state.dueCompletions.append { subscriber.completion(.failure(error)) }
            return
        }
        state.downloads[key] = download
        beginFromWhatIsKept(download, &state)
    }

    func beginFromWhatIsKept(_ download: SharedDownload, _ state: inout State) {
        if let payload = state.held.use(download.key) {
            state.held.remove(download.key)
            begin(download, from: payload, &state)
        } else if let cache {
            diskThreads.run { self.begin(download, fromWhatIsIn: cache) }
        } else {
            begin(download, from: Payload(), &state)
        }
    }

    func answerThoseWithEnough(of download: SharedDownload, _ state: inout State) {
        let satisfied = download.satisfiedSubscribers
        guard !satisfied.isEmpty else { return }
        answer(satisfied, of: download, with: .success(download.payloadToHandOver), &state)
    }

    /// The disk is read without the lock, so everyone may leave before that or meanwhile.
    private func begin(_ download: SharedDownload, fromWhatIsIn cache: DiskCache) {
        let isWanted = change { _ in download.isWanted }
        guard isWanted else { return }
        let payload = cache.read(download.key) ?? Payload()
        change { state in
            if download.isWanted { begin(download, from: payload, &state) }
        }
    }

    private func begin(_ download: SharedDownload, from payload: Payload, _ state: inout State) {
        download.fetch = PictureFetch(download.address, from: payload)
        answerThoseWithEnough(of: download, &state)
        askForWhatIsMissing(download, &state)
    }

    func askForWhatIsMissing(_ download: SharedDownload, _ state: inout State) {
        let portions = download.subscribers.map(\.portion)
        guard let most = portions.max(by: { $0.needsLess(than: $1) }) else { return }
        download.portion = most
        let limit = limit(for: download, &state)
        send(download.fetch.nextRequest(for: portions, upTo: limit), for: download)
    }

    func send(_ request: Request, for download: SharedDownload) {
        hangUp(download)
        download.current = start(request, for: download)
    }

    func start(_ request: Request, for download: SharedDownload) -> SentRequest {
        let sent = SentRequest(request)
        // In a save, a check or a teaching policy, no picture is more urgent than another.
        let isForScreen = if case .fitting = download.portion { true } else { false }
        sent.transfer = transport.start(request, allowsHeadStart: isForScreen) { [self] event in
            change { state in receive(event, of: sent, for: download, &state) }
        }
        return sent
    }
}
