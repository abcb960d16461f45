import Foundation
import Networking

// What follows from each event of a download's requests.
extension WebBytes {
    func receive(
        _ event: TransferEvent, of sent: SentRequest, for download: SharedDownload, _ state: inout State
    ) {
        guard sent === download.current || sent === download.early?.sent else { return }
        if case .body(let bytes) = event { countReceived(bytes.count, for: download, &state) }
        learn(from: event, of: sent, for: download, &state)
        if sent === download.current {
            take(event, for: download, &state)
        } else {
            keep(early: event, of: download)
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
        if step == .grew || step == .done { learnHowMuchIsNeeded(of: download, &state) }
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
            if !download.isWorthFinishing { shareNewBytes(of: download, &state) }
            askForNextPartEarly(of: download, &state)
            keepWithinBudget(download, &state)
        case .wait(let reason):
            download.reportProgress(holdUp: reason)
            // The end that was worth waiting for may never come.
            shareNewBytes(of: download, &state)
        case .retry(let request, let notice):
            download.reportProgress(holdUp: notice)
            sendUnlessAllHaveEnough(request, for: download, &state)
        case .send(let request):
            download.reportProgress()
            sendUnlessAllHaveEnough(request, for: download, &state)
        case .done:
            download.current = nil
            if download.fetch.isBetweenParts { download.hasHadPart = true }
            download.reportProgress()
            shareNewBytes(of: download, &state)
            if !goOnWithEarlyRequest(of: download, &state) { askForWhatIsMissing(download, &state) }
        case .failed(let failure):
            let explained = download.explain(failure)
            if download.seemsSingleUse { state.hosts[download.address].noteSingleUseAddress() }
            hangUp(download)
            download.reportProgress()
            shareNewBytes(of: download, &state)
            if download.isWanted { answer(download.subscribers, of: download, with: .failure(explained), &state) }
        }
    }

    private func sendUnlessAllHaveEnough(_ request: Request, for download: SharedDownload, _ state: inout State) {
        hangUp(download)
        shareNewBytes(of: download, &state)
        if download.isWanted { send(request, for: download) }
    }

    private func shareNewBytes(of download: SharedDownload, _ state: inout State) {
        guard !download.satisfiedSubscribers.isEmpty else { return }
        download.isWorthCaching = true
        answerThoseWithEnough(of: download, &state)
    }
}
