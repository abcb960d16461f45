import Foundation
import Requests

/// Which of the pictures in view come before which.
extension Pipeline {
    /// A preview beside its row's thumbnail goes on from the thumbnail's bytes, so it waits for those.
    func isReady(_ request: PictureRequest, among inView: [PictureRequest]) -> Bool {
        guard request.key.purpose == .preview else { return true }
        let thumbnailKey = WorkKey(row: request.key.row)
        guard let thumbnail = inView.first(where: { $0.key == thumbnailKey }) else { return true }
        return policy.takesShortcuts && status(of: thumbnail).picture != nil
    }

    /// Lets the selected row's operations go before others that are waiting.
    func favourTheFirstKey() {
        guard policy.cancelsLeavers else { return }
        for key in visible {
            let priority: Operation.QueuePriority = key == visible.first ? .high : .normal
            for operation in pending.operations[key] ?? [] where operation.outcome == nil && !operation.isCancelled {
                operation.queuePriority = priority
            }
        }
    }
}
