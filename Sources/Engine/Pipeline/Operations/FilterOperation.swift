import Events
import Foundation
import Platform
import Support

/// Runs the CPU's share of a row, from bytes to a finished picture. Cancelling it stops the work at its next
/// checkpoint, which a decoder passes with every scanline.
///
/// Guarded by `work` and `result`.
package final class FilterOperation<Output: Sendable>: AsyncOperation, @unchecked Sendable {
    package typealias Work = @Sendable (_ checkpoint: @escaping Checkpoint) throws -> Output

    private let threads: WorkerThreads
    private let delay: Seconds
    private let isInterruptible: Bool
    private let work: Locked<(@Sendable () -> Work?)?>
    private let result: Locked<Output?> = Locked(nil)

    /// `work` is asked for when the operation starts, and is nil if the download left nothing to work on.
    /// `delay` slows the filter on purpose, so that it can be watched.
    package init(
        on queues: WorkQueues, delay: Seconds = 0, isInterruptible: Bool = true, reporter: Reporter?,
        work: @escaping @Sendable () -> Work?
    ) {
        threads = queues.filterThreads
        self.delay = delay
        self.isInterruptible = isInterruptible
        self.work = Locked(work)
        super.init(reporter: reporter)
    }

    package func takeOutput() -> Output? { result.withLock { $0.take() } }

    package override func main() {
        // A dependency only has to end, not to succeed.
        guard let work = work.withLock({ $0.take() })?() else { return finish(.cancelled) }
        threads.run { [self] in
            do {
                try dawdle()
                let output = try work(checkpoint)
                result.withLock { $0 = output }
                finish(isCancelled ? .cancelled : .finished)
            } catch {
                finish(Outcome(error))
            }
        }
    }

    private func checkpoint() throws {
        if isInterruptible, isCancelled { throw CancellationError() }
    }

    private func dawdle() throws {
        if delay > 0 {
            let interrupted = DispatchSemaphore(value: 0)
            if isInterruptible { onCancel { interrupted.signal() } }
            _ = interrupted.wait(timeout: .now() + delay)
        }
        try checkpoint()
    }
}
