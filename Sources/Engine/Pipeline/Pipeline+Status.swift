import Catalog
import Events
import Graphics
import Requests
import Support

/// What the screen may ask. All that it hears of a row's fate is derived from the scheduler, here.
extension Pipeline {
    package var activity: Activity { log.activity }
    package var hasAttempts: Bool { scheduler.runningCount > 0 }
    /// How many rows wait in line for room on the queues.
    package var backlog: Int { scheduler.line.count }
    /// When `show` would next start something, if nothing else happens.
    package var nextStart: Seconds? { [scheduler.nextStart, nextStartAhead].compactMap { $0 }.min() }

    /// Whether every picture in view is there or has failed.
    package var isSettled: Bool { areSettled(visible) }

    /// The same without a preview beside the list, which not every policy loads.
    package var areRowsSettled: Bool {
        let thumbnails = visible.filter { $0.purpose == .thumbnail }
        return areSettled(thumbnails.isEmpty ? visible : thumbnails)
    }

    /// A row counts by its thumbnail, or by its preview if it was only ever seen full screen.
    package var tally: Tally {
        var loaded = budget.evictedRows
        var failed = RowSet()
        for (key, result) in scheduler.results where key.field == nil && !ahead.unseen.contains(key) {
            if key.purpose == .detail { continue }
            if key.purpose == .preview, hasHadThumbnail(key.row) { continue }
            switch result {
            case .success: loaded.insert(key.row)
            case .failure: failed.insert(key.row)
            }
        }
        return Tally(loaded: loaded.subtracting(failed), failed: failed)
    }

    package func status(of request: PictureRequest) -> RowStatus {
        let lane = scheduler.state(of: request.key).attempt.flatMap { activity.open[$0] }
        return RowStatus(state: state(of: request), lane: lane, partial: partials.picture(for: request))
    }

    /// Whatever there is of a key's picture, however it was rendered.
    package func anyPicture(like key: WorkKey) -> Rendition? {
        picture(for: key.with(.thumbnail)) ?? picture(for: key.with(.preview))
    }

    package func flags(of key: WorkKey) -> [OperationFlags] {
        (pending.operations[key] ?? []).map(OperationFlags.init)
    }

    /// However it was rendered.
    package func picture(for key: WorkKey) -> Rendition? {
        guard case .success(let picture) = scheduler.results[key] else { return nil }
        return picture
    }

    private func areSettled(_ keys: [WorkKey]) -> Bool {
        keys.compactMap { requests[$0] }.allSatisfy { status(of: $0).isSettled }
    }

    private func hasHadThumbnail(_ row: RowIndex) -> Bool {
        let key = WorkKey(row: row)
        let wasSeen = scheduler.results[key] != nil && !ahead.unseen.contains(key)
        return wasSeen || budget.evictedRows.contains(row)
    }

    private func state(of request: PictureRequest) -> RowState {
        if let picture = picture(for: request.key), picture.options == request.options { return .filtered(picture) }
        if case .failure(let error) = scheduler.results[request.key], !(error is AwaitsRetry) {
            return .failed(Failure(error))
        }
        switch scheduler.state(of: request.key) {
        case .onEarlyStep: return .new
        case .onLastStep: return .downloaded
        // A picture that was rendered another way only needs its filter.
        case .idle, .settling, .inLine: return picture(for: request.key) == nil ? .new : .downloaded
        }
    }
}
