import Networking

// What a download does when the budget has no room for it. It pauses where it can, since its address may work only
// once. Otherwise it hangs up.
extension WebBytes {
    func keepWithinBudget(_ download: SharedDownload, _ state: inout State) {
        guard download.isWanted else { return }
        let count = download.fetch.payload.bytes.count
        switch download.share.claim(having: count, of: download.fetch.payload.total) {
        case .small:
            break
        case .granted(let size):
            state.held.makeWay(forDownloadOf: size)
            download.fetch.makeRoom(for: size)
        case .refused:
            if let transfer = download.transfer, mayPause(download, state) {
                pauseUntilThereIsRoom(transfer, of: download)
            } else {
                hangUpUntilThereIsRoom(download, &state)
            }
        }
    }

    private func mayPause(_ download: SharedDownload, _ state: State) -> Bool {
        let paused = state.downloads.values.filter { $0 === download || $0.transfer?.isPaused == true }
        let size = paused.reduce(0) { $0 + $1.fetch.payload.bytes.count }
        return download.fetch.canBePaused && size <= budget.roomForPaused
    }

    /// If the server tires of waiting, that is a broken connection like any other.
    private func pauseUntilThereIsRoom(_ transfer: Transfer, of download: SharedDownload) {
        transport.pause(transfer)
        // A hold-up gives the download's place to another, which may have to hang up. One at a time spares them that.
        if transport.settings.concurrency > 1 { download.reportProgress(holdUp: ByteBudget.notice) }
        download.share.whenThereIsRoom { [transport] in transport.unpause(transfer) }
    }

    /// Like a row that scrolls out and comes back, it goes on from its bytes if those are still held.
    private func hangUpUntilThereIsRoom(_ download: SharedDownload, _ state: inout State) {
        hangUp(download)
        download.wasHungUpForRoom = true
        download.reportProgress(holdUp: ByteBudget.notice)
        let payload = download.fetch.payload
        download.fetch = PictureFetch(download.address)
        if payload.validators.resumeHeaders(from: payload.bytes.count) != nil {
            state.held.keep(payload, for: download.key)
        }
        download.share.whenThereIsRoom { [weak download] in
            guard let download else { return }
            self.change { state in
                if download.isWanted { self.beginFromWhatIsKept(download, &state) }
            }
        }
    }
}
