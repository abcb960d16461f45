import Foundation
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

    private func askForWhatIsMissing(_ download: SharedDownload, _ state: inout State) {
        let portions = download.subscribers.map(\.portion)
        guard let most = portions.max(by: { $0.needsLess(than: $1) }) else { return }
        download.portion = most
        let limit = limit(for: download, &state)
        send(download.fetch.nextRequest(for: portions, upTo: limit), for: download)
    }

    private func send(_ request: Request, for download: SharedDownload) {
        hangUp(download)
        download.current = start(request, for: download)
    }

    func start(_ request: Request, for download: SharedDownload) -> SentRequest {
        let sent = SentRequest(request)
        // Whole files are for a save or a teaching policy, where no picture is more urgent than another.
        sent.transfer = transport.start(request, allowsHeadStart: download.portion != .whole) { [self] event in
            change { state in receive(event, of: sent, for: download, &state) }
        }
        return sent
    }

    private func receive(
        _ event: TransferEvent, of sent: SentRequest, for download: SharedDownload, _ state: inout State
    ) {
        guard sent === download.current || sent === download.early?.sent else { return }
        if case .body(let bytes) = event { countReceived(bytes.count, for: download, &state) }
        learn(from: event, of: sent, for: download, &state)
        if sent === download.current {
            take(event, for: download, &state)
        } else {
            download.early?.events.append(event)
        }
    }

    /// Bytes cross the network once, so only one subscriber counts them.
    private func countReceived(_ count: Int, for download: SharedDownload, _ state: inout State) {
        if download.isWanted {
            download.subscribers[0].received += count
        } else {
            state.landedByteCount += count
        }
    }

    func take(_ event: TransferEvent, for download: SharedDownload, _ state: inout State) {
        let step = download.fetch.take(event, now: Date().timeIntervalSince1970)
        if step == .grew || step == .done { learnNeed(of: download, &state) }
        if download.isWanted {
            perform(step, for: download, &state)
        } else {
            land(step, of: download, &state)
        }
    }

    private func perform(_ step: PictureFetch.Step, for download: SharedDownload, _ state: inout State) {
        switch step {
        case .carryOn:
            download.reportProgress()
        case .grew:
            download.wasHungUpForRoom = false
            download.reportProgress()
            if !download.fetch.isWorthFinishing { shareNewBytes(of: download, &state) }
            askForNextPartEarly(of: download, &state)
            keepWithinBudget(download, &state)
        case .wait(let reason):
            download.reportProgress(holdUp: reason)
        case .retry(let request, let notice):
            download.reportProgress(holdUp: notice)
            send(request, for: download)
        case .send(let request):
            download.reportProgress()
            send(request, for: download)
        case .done:
            download.current = nil
            download.hasHadPart = true
            download.reportProgress()
            shareNewBytes(of: download, &state)
            if !goOnWithEarlyRequest(of: download, &state) { askForWhatIsMissing(download, &state) }
        case .failed(let failure):
            hangUp(download)
            if download.seemsSingleUse { state[hostOf: download].noteSingleUseAddress() }
            download.reportProgress()
            answer(download.subscribers, of: download, with: .failure(download.explain(failure)), &state)
        }
    }

    private func shareNewBytes(of download: SharedDownload, _ state: inout State) {
        guard !download.satisfiedSubscribers.isEmpty else { return }
        download.isWorthCaching = true
        answerThoseWithEnough(of: download, &state)
    }
}
