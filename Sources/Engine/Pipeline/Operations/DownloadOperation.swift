import Bytes
import Catalog
import Events
import Platform
import Support

/// Gets as many bytes of one picture as are needed. Cancelling it hangs up.
///
/// Guarded by `state`.
package final class DownloadOperation: AsyncOperation, @unchecked Sendable {
    private struct State {
        var result: WorkQueues.Waiting?
        var progress: DownloadProgress = DownloadProgress()
        var reportedAt: Seconds = 0
    }

    /// No eye follows a progress bar faster, and each report wakes the screen.
    private static let reportInterval: Seconds = 0.05

    private let location: PictureRef
    private let portion: Portion
    private let queues: WorkQueues
    private let isInterruptible: Bool
    private let state: Locked<State> = Locked(State())

    package init(
        _ location: PictureRef, portion: Portion = .whole, on queues: WorkQueues, isInterruptible: Bool = true,
        reporter: Reporter?
    ) {
        self.location = location
        self.portion = portion
        self.queues = queues
        self.isInterruptible = isInterruptible
        super.init(reporter: reporter)
    }

    /// Nil unless the download finished.
    package func takePayload() -> Payload? { state.withLock { $0.result.take() }?.payload }

    package override func main() {
        let subscription = queues.store.subscribe(
            to: location, portion: portion, progress: report, completion: complete)
        if isInterruptible { onCancel(subscription.cancel) }
    }

    private func report(_ progress: DownloadProgress) {
        state.withLock { state in
            let isNews = progress.holdUp != state.progress.holdUp
            queues.noteHeldUp(from: state.progress.holdUp != nil, to: progress.holdUp != nil)
            state.progress = progress
            guard isNews || Uptime.now - state.reportedAt >= Self.reportInterval else { return }
            state.reportedAt = Uptime.now
            reporter?.report(.progressed(progress))
        }
    }

    private func complete(_ result: Result<Payload, any Error>) {
        state.withLock { state in
            queues.noteHeldUp(from: state.progress.holdUp.take() != nil, to: false)
            state.result = (try? result.get()).map { WorkQueues.Waiting($0, on: queues) }
            reporter?.report(.progressed(state.progress))
        }
        if case .failure(let error) = result { return finish(Outcome(error)) }
        finish(isCancelled ? .cancelled : .finished)
    }
}
