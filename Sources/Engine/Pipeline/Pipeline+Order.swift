import Foundation
import Platform
import Requests

/// Which of the pictures in view come before which.
extension Pipeline {
    /// A preview beside its row's thumbnail goes on from the thumbnail's bytes, so it waits for those.
    func isReady(_ request: PictureRequest, among inView: [PictureRequest]) -> Bool {
        guard request.key.purpose == .preview else { return true }
        let thumbnailKey = request.key.with(.thumbnail)
        guard let thumbnail = inView.first(where: { $0.key == thumbnailKey }) else { return true }
        return policy.takesShortcuts && status(of: thumbnail).picture != nil
    }

    /// Lets the selected row's operations go before others that are waiting, and healthy hosts past stalled ones.
    func orderWaitingWork() {
        guard policy.cancelsLeavers else { return }
        let now = Uptime.now
        let downloads = (visible + ahead.underWay).compactMap(unfinishedDownload)
        let stalled = downloads.filter { $0.pace(at: now).isStalled }
        let stalledHosts = Set(stalled.map(\.host))
        let healthy = downloads.filter { !stalledHosts.contains($0.host) }

        let hostsThatYield = healthy.isEmpty ? [] : stalledHosts
        for key in visible {
            for operation in unfinishedOperations(of: key) {
                operation.queuePriority = priority(of: operation, for: key, hostsThatYield: hostsThatYield)
            }
        }
        for operation in ahead.underWay.flatMap(unfinishedOperations) { operation.queuePriority = .veryLow }
        // Only now, so that the places go to those for whom they are meant.
        queues.lendPlaces(ofStalled: stalled.count, to: healthy)
    }

    /// That of the key's latest attempt, running or not.
    func download(of key: WorkKey) -> DownloadOperation? {
        pending.operations[key]?.first as? DownloadOperation
    }

    func unfinishedDownload(of key: WorkKey) -> DownloadOperation? {
        guard let download = download(of: key), download.outcome == nil, !download.isCancelled else { return nil }
        return download
    }

    private func unfinishedOperations(of key: WorkKey) -> [Operation] {
        pending.operations[key, default: []].filter { $0.outcome == nil && !$0.isCancelled }
    }

    private func priority(of operation: Operation, for key: WorkKey, hostsThatYield: Set<PictureHost>)
        -> Operation.QueuePriority
    {
        if key == visible.first { return .high }
        if let download = operation as? DownloadOperation, hostsThatYield.contains(download.host) { return .low }
        return .normal
    }
}
