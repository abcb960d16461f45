import Graphics
import Imaging
import Platform
import Requests

/// Which of the pictures in view are painted while they download, and from which download.
extension Pipeline {
    /// It needs no timer: while a picture in view is unfinished, the screen keeps its spinners turning.
    func paintWhatHasArrived(of inView: [PictureRequest]) {
        let unfinished = inView.filter { isUnfinished($0, among: inView) }
        var arriving: [Arriving] = []
        if !areFiltersBusy {
            for request in unfinished {
                guard let download = download(feeding: request) else { continue }
                arriving.append(Arriving(request: request, download: download, draft: draft(for: request)))
            }
        }
        partials.update(unfinished: unfinished, arriving: arriving, at: Uptime.now)
    }

    /// A finished picture is worth more than a partial one, so with every filter at work nothing is painted.
    private var areFiltersBusy: Bool {
        let running = pending.operations.values.joined().filter { $0 is FilterOperation<Rendition> && $0.isExecuting }
        return running.count >= settings.maxFilters
    }

    private func isUnfinished(_ request: PictureRequest, among inView: [PictureRequest]) -> Bool {
        guard policy.takesShortcuts, request.options.display.graphics != .none else { return false }
        if request.key.purpose == .detail || status(of: request).isSettled { return false }
        // A preview that waits for its row's thumbnail fails with it.
        guard request.key.purpose == .preview else { return true }
        let thumbnail = inView.first { $0.key == request.key.with(.thumbnail) }
        guard let thumbnail else { return true }
        return status(of: thumbnail).failure == nil
    }

    /// Until a preview has a download of its own, its thumbnail's may be bringing the same file.
    private func download(feeding request: PictureRequest) -> DownloadOperation? {
        if let own = runningDownload(of: request.key) { return own }
        guard let shared = runningDownload(of: request.key.with(.thumbnail)) else { return nil }
        return shared.picture == request.picture ? shared : nil
    }

    private func runningDownload(of key: WorkKey) -> DownloadOperation? {
        guard let download = download(of: key), download.isUnderWay else { return nil }
        return download
    }

    private func draft(for request: PictureRequest) -> Bitmap? {
        let keys = [request.key.with(.thumbnail), request.key.with(.preview)]
        let bitmaps = keys.compactMap { picture(for: $0)?.unfiltered.bitmap }
        return bitmaps.max { $0.size.area < $1.size.area }
    }
}

extension DownloadOperation {
    var isUnderWay: Bool { isExecuting && outcome == nil && !isCancelled }
}
