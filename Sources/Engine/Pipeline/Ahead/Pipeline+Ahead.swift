import Events
import Graphics
import Requests
import Support

/// When there is work ahead of the view. It has only what the view leaves unused, and is cancelled as soon as the view
/// wants that back. Its bytes are kept, as after any cancel.
extension Pipeline {
    /// In bytes a second. Downloads that make less between them are dead or dripping, and leave even a slow line idle.
    private static let idleLineRate: Int = 32_000

    /// When the view will have come to rest, if it had not at the last `show`.
    var nextStartAhead: Seconds? {
        guard !ahead.wanted.pictures.isEmpty, scrolling.restsFrom > ahead.wantedAt else { return nil }
        return scrolling.restsFrom
    }

    /// Cancels what no longer lies ahead, and all of it during a fling.
    func dropStaleWorkAhead(at now: Seconds) {
        ahead.end(ahead.underWay.filter { scheduler.state(of: $0) == .idle })
        if scrolling.isFlinging(at: now) {
            dropAhead(ahead.underWay, because: .fling)
        } else {
            dropAhead(ahead.underWay.filter { !isStillWanted($0) }, because: .noLongerAhead)
        }
    }

    /// Call it once the view's own work has started, since only then is it known what that needs.
    func adjustWorkAhead(of inView: [PictureRequest], at now: Seconds) {
        guard !ahead.wanted.pictures.isEmpty else { return }
        let before = ahead.underWay
        giveWayOrGoAhead(of: inView, at: now)
        if ahead.underWay != before { schedule(settle: 0, at: now) }
    }

    private func giveWayOrGoAhead(of inView: [PictureRequest], at now: Seconds) {
        let viewDownloads = visible.compactMap(unfinishedDownload)
        let viewWantsLine = wantLine(viewDownloads, at: now)
        let viewFilterCount = visible.count { scheduler.state(of: $0) != .idle } - viewDownloads.count

        let downloading = ahead.underWay.filter { unfinishedDownload(of: $0) != nil }
        let filtering = ahead.underWay.filter { !downloading.contains($0) }
        if viewWantsLine { dropAhead(downloading, because: .viewComesFirst) }
        if viewFilterCount > 0, viewFilterCount + filtering.count > settings.maxFilters {
            dropAhead(filtering, because: .viewComesFirst)
        }
        if !viewWantsLine, viewFilterCount == 0, now >= scrolling.restsFrom { goAhead(of: inView, at: now) }
    }

    private func wantLine(_ viewDownloads: [DownloadOperation], at now: Seconds) -> Bool {
        if viewDownloads.isEmpty { return false }
        if viewDownloads.contains(where: { $0.isOnTrial(at: now) }) { return true }
        // Those that have just ended count too: on a slow line, the others were only waiting for their turn.
        let viewRate = visible.compactMap(download).reduce(0) { $0 + $1.bytesPerSecond(at: now) }
        return viewRate >= Self.idleLineRate || keepsUpWithWorkAhead(rate: viewRate, at: now)
    }

    /// Then it is the line that holds the view back, and not its server.
    private func keepsUpWithWorkAhead(rate viewRate: Int, at now: Seconds) -> Bool {
        let proven = ahead.underWay.compactMap(unfinishedDownload).filter { !$0.isOnTrial(at: now) }
        guard let fastest = proven.map({ $0.bytesPerSecond(at: now) }).max(), fastest > 0 else { return false }
        return 2 * viewRate >= fastest
    }

    /// Takes the nearest pictures that are missing, for as long as there are places and memory for them.
    private func goAhead(of inView: [PictureRequest], at now: Seconds) {
        // Asking for bytes counts as using them, so those that arrive ahead push out others than the view's.
        for request in inView { _ = queues.bytes.held(request.picture, portion: .whole) }
        var places = placesAhead(at: now)
        var bytesAhead = 0
        for request in ahead.wanted.pictures {
            let status = status(of: request)
            bytesAhead += status.picture?.memoryCost ?? 0
            guard bytesAhead < settings.pictureBytes else { return }
            guard !status.isSettled, !ahead.underWay.contains(request.key) else { continue }
            guard isReady(request, among: inView + ahead.wanted.pictures) else { continue }
            guard places.hasRoom(for: request.key.purpose) else { return }
            places.add(request.key.purpose, at: .download)
            remember(request)
            ahead.begin(request.key, wasSeen: scheduler.results[request.key] != nil)
        }
    }

    /// A download that has stalled takes no place, or a few dead links would end all looking ahead.
    private func placesAhead(at now: Seconds) -> AheadPlaces {
        let downloadLimit = ahead.wanted.sharesLine ? 1 : settings.maxDownloads
        var places = AheadPlaces(downloads: downloadLimit, filters: settings.maxFilters)
        for key in ahead.underWay {
            if let download = unfinishedDownload(of: key) {
                if !download.pace(at: now).isStalled { places.add(key.purpose, at: .download) }
            } else {
                places.add(key.purpose, at: .filter)
            }
        }
        return places
    }

    private func isStillWanted(_ key: WorkKey) -> Bool {
        ahead.wanted.pictures.first { $0.key == key } == requests[key]
    }

    /// The scheduler cancels them when it next hears which keys there are.
    func dropAhead(_ keys: [WorkKey], because reason: DropReason) {
        for key in keys {
            guard let number = scheduler.state(of: key).attempt else { continue }
            log.send(.droppedAhead(RowAttempt(number: number, row: key.row, beganAhead: true), reason))
        }
        ahead.end(keys)
    }
}
