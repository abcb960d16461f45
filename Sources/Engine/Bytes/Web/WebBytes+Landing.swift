import Networking

// When the last subscriber leaves, a part that was asked for is usually on its way already. The transport hangs up
// on a near server all the same, but lets a far one's part land: its bytes are kept, and so is its connection.
extension WebBytes {
    /// Between them. It is about what a line and a server's buffer hold anyway, and arrives whatever we do.
    private static let landingLimit: Int = 640_000

    /// For a download that nobody waits for any more. False if it has to be closed.
    func letLand(_ download: SharedDownload, _ state: inout State) -> Bool {
        guard download.current != nil, mayLand(download, state) else { return false }
        for transfer in download.transfers { transport.letLand(transfer) }
        return true
    }

    func takeBack(_ download: SharedDownload) {
        for transfer in download.transfers { transport.takeBack(transfer) }
    }

    /// Nothing new is asked for, so anything but the promised bytes ends a landing.
    func land(_ step: PictureFetch.Step, of download: SharedDownload, _ state: inout State) {
        switch step {
        case .carryOn, .grew:
            if !mayLand(download, state) { close(download, &state) }
        case .done:
            if download.fetch.payload.covers(download.portion) { download.isWorthCaching = true }
            if !goOnWithEarlyRequest(of: download, &state) { close(download, &state) }
        case .wait, .retry, .send, .failed:
            close(download, &state)
        }
    }

    private func mayLand(_ download: SharedDownload, _ state: State) -> Bool {
        guard download.bytesOnTheirWay != nil else { return false }
        let landing = state.downloads.values.filter { !$0.isWanted }
        return landing.compactMap(\.bytesOnTheirWay).reduce(0, +) <= Self.landingLimit
    }
}
