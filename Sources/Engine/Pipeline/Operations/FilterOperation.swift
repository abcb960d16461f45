import Events
import Foundation
import Platform
import Support
import ViewportKit

/// Runs the CPU's share of a row, from bytes to a finished picture. Cancelling it stops the work at its next
/// checkpoint, which a decoder passes with every scanline.
///
/// Guarded by `work` and `output`.
package final class FilterOperation<Output: Sendable>: AsyncOperation, @unchecked Sendable {
    package typealias Work = @Sendable (_ checkpoint: @escaping Checkpoint) throws -> Output

    private let threads: WorkerThreads
    private let delay: Seconds
    private let isInterruptible: Bool
    private let reporter: Reporter
    /// Taken when it runs, so that an operation that is over keeps none of its input alive.
    private let work: Locked<Work?>
    private let output: Locked<Output?> = Locked(nil)

    /// `delay` slows the filter on purpose, so that it can be watched.
    package init(
        on queues: WorkQueues, delay: Seconds = 0, isInterruptible: Bool = true, reporter: Reporter,
        work: @escaping Work
    ) {
        threads = queues.filterThreads
        self.delay = delay
        self.isInterruptible = isInterruptible
        self.reporter = reporter
        self.work = Locked(work)
        super.init()
        reporter.watch(self)
    }

    package override func main() {
        threads.run { [self] in
            do {
                try runWork()
                end()
            } catch {
                end(throwing: error)
            }
        }
    }

    /// Hands over what the work made, once. It is there even if a cancel came too late to stop the work.
    package func takeOutput() throws -> Output {
        guard let made = output.withLock({ $0.take() }) else { throw Failure("the filter made nothing") }
        return made
    }

    private func runWork() throws {
        guard let work = work.withLock({ $0.take() }) else { return }
        if delay > 0 { waitOutDelay() }
        try checkpoint()
        let made = try work(checkpoint)
        output.withLock { $0 = made }
    }

    private func end(throwing error: (any Error)? = nil) {
        if !isInterruptible { reporter.noteEndOfHeedlessWork(throwing: error) }
        finish(throwing: error)
    }

    private func checkpoint() throws {
        if isInterruptible, isCancelled { throw CancellationError() }
    }

    private func waitOutDelay() {
        let interrupted = DispatchSemaphore(value: 0)
        if isInterruptible { onCancel { interrupted.signal() } }
        _ = interrupted.wait(timeout: .now() + delay)
    }
}
