// What a download does when the budget has no room for it. It hangs up rather than pause: over HTTP/2, libcurl would
// go on collecting up to 32 MB for each paused reply, and a server does not wait for ever.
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
            waitForRoom(download, &state)
        }
    }

    /// Like a row that scrolls out and comes back, it goes on from its bytes if those are still held.
    private func waitForRoom(_ download: SharedDownload, _ state: inout State) {
        hangUp(download)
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
