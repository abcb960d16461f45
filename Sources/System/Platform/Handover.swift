import Dispatch
import Support

/// Does pieces of work in order on a second thread, while the caller prepares the next. It stops at the first failure.
package final class Handover {
    /// With a few in hand, the thread need not wait for the caller to wake.
    private static let mostUnfinished: Int = 4

    private let thread: WorkerThreads
    private let room: DispatchSemaphore = DispatchSemaphore(value: mostUnfinished)
    private let failure: Locked<(any Error)?> = Locked(nil)

    package init(on thread: WorkerThreads) {
        self.thread = thread
    }

    /// Throws if an earlier piece has failed. The caller must leave alone what the work uses, until `finish`.
    package func run(_ work: @escaping () throws -> Void) throws {
        try throwAnyFailure()
        room.wait()
        nonisolated(unsafe) let work = work
        thread.run { [room, failure] in
            defer { room.signal() }
            guard failure.current == nil else { return }
            do {
                try work()
            } catch {
                failure.withLock { $0 = error }
            }
        }
    }

    package func finish() throws {
        thread.waitUntilIdle()
        try throwAnyFailure()
    }

    private func throwAnyFailure() throws {
        if let error = failure.current { throw error }
    }
}
