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
        askForWhatIsMissing(download)
    }

    private func askForWhatIsMissing(_ download: SharedDownload) {
        guard download.isWanted else { return }
        let request = download.fetch.nextRequest(for: download.subscribers.map(\.portion))
        send(request, for: download)
    }

    private func send(_ request: Request, for download: SharedDownload) {
        hangUp(download)
        let number = download.transferNumber
        download.transfer = transport.start(request) { [self] event in
            change { state in
                if download.transferNumber == number { take(event, for: download, &state) }
            }
        }
    }

    private func take(_ event: TransferEvent, for download: SharedDownload, _ state: inout State) {
        if case .body(let bytes) = event { download.countReceived(bytes.count) }
        switch download.fetch.take(event, now: Date().timeIntervalSince1970) {
        case .carryOn:
            download.reportProgress()
        case .grew:
            download.wasHungUpForRoom = false
            download.reportProgress()
            if !download.fetch.payload.isNearlyWhole { shareNewBytes(of: download, &state) }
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
            download.reportProgress()
            shareNewBytes(of: download, &state)
            askForWhatIsMissing(download)
        case .failed(let failure):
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
