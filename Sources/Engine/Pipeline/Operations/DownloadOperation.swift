import Bytes
import Catalog
import Events
import Platform
import Support
import ViewportKit

/// Gets as many bytes of one picture as are needed. Cancelling it leaves the transfer, which then hangs up.
///
/// Guarded by `state`.
package final class DownloadOperation: AsyncOperation, @unchecked Sendable {
    private struct State {
        var result: WorkQueues.WaitingBytes?
        var progress: DownloadProgress = DownloadProgress()
        var reportedAt: Seconds = 0
        /// From the start on.
        var meter: PaceMeter?
        var inflow: Inflow = Inflow()
    }

    /// No eye follows a progress bar faster, and each report wakes the screen.
    private static let reportInterval: Seconds = 0.05

    package let host: PictureHost
    let picture: PictureRef
    private let portion: Portion
    private let queues: WorkQueues
    private let isInterruptible: Bool
    private let reporter: Reporter
    private let state: Locked<State> = Locked(State())

    package init(
        _ picture: PictureRef, portion: Portion = .whole, on queues: WorkQueues, isInterruptible: Bool = true,
        reporter: Reporter
    ) {
        host = PictureHost(of: picture)
        self.picture = picture
        self.portion = portion
        self.queues = queues
        self.isInterruptible = isInterruptible
        self.reporter = reporter
        super.init()
        reporter.watch(self)
    }

    package override func main() {
        state.withLock { $0.meter = PaceMeter(startedAt: Uptime.now) }
        let subscription = queues.bytes.subscribe(to: picture, portion: portion, progress: report, completion: complete)
        if isInterruptible { onCancel(subscription.cancel) }
    }

    package func pace(at time: Seconds) -> Pace {
        state.withLock { $0.meter?.pace(at: time) } ?? .unproven
    }

    /// Whether it is too soon to say how much of the line it takes, as it is for one that waits in its queue.
    func isOnTrial(at time: Seconds) -> Bool {
        state.withLock { $0.meter?.isOnTrial(at: time) } ?? true
    }

    func bytesPerSecond(at time: Seconds) -> Int {
        state.withLock { $0.meter?.rate.bytesPerSecond(at: time) } ?? 0
    }

    var inflow: Inflow { state.withLock { $0.inflow } }
    package var progress: DownloadProgress { state.withLock { $0.progress } }

    /// Reports are spaced out, so the last one may be behind.
    func reportProgressNow() {
        state.withLock { state in
            if state.progress.held > 0 { reporter.report(.progressed(state.progress)) }
        }
    }

    /// Hands the bytes over, once.
    package func takePayload() throws -> Payload {
        guard let waiting = state.withLock({ $0.result.take() }) else { throw Failure("the download left no bytes") }
        return waiting.payload
    }

    private func report(_ progress: DownloadProgress) {
        state.withLock { state in
            let isNews = progress.holdUp != state.progress.holdUp
            queues.noteHoldUp(was: state.progress.holdUp != nil, isNow: progress.holdUp != nil)
            state.progress = progress
            state.meter?.record(progress, at: Uptime.now)
            state.inflow.record(progress, at: Uptime.now)
            guard isNews || Uptime.now - state.reportedAt >= Self.reportInterval else { return }
            state.reportedAt = Uptime.now
            reporter.report(.progressed(progress))
        }
    }

    private func complete(_ result: Result<Payload, any Error>) {
        state.withLock { state in
            queues.noteHoldUp(was: state.progress.holdUp != nil, isNow: false)
            state.progress.holdUp = nil
            reporter.report(.progressed(state.progress))
        }
        queues.takeBackPlace(from: self)
        switch result {
        case .success(let payload):
            state.withLock { $0.result = WorkQueues.WaitingBytes(payload, on: queues) }
            end()
        case .failure(let error): end(throwing: error)
        }
    }

    private func end(throwing error: (any Error)? = nil) {
        if !isInterruptible { reporter.noteEndOfHeedlessWork(throwing: error) }
        finish(throwing: error)
    }
}
