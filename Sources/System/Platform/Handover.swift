import Support

/// Does each piece of work on a second thread, while the caller prepares the next. No two run at once.
package final class Handover {
    private let thread: WorkerThreads
    private let failure: Locked<(any Error)?> = Locked(nil)

    package init(on thread: WorkerThreads) {
        self.thread = thread
    }

    /// Throws what the piece before it threw. The caller must leave alone what the work uses, until `finish`.
    package func run(_ work: @escaping () throws -> Void) throws {
        try finish()
        nonisolated(unsafe) let work = work
        thread.run { [failure] in
            do {
                try work()
            } catch {
                failure.withLock { $0 = error }
            }
        }
    }

    package func finish() throws {
        thread.waitUntilIdle()
        if let error = failure.withLock({ $0.take() }) { throw error }
    }
}
