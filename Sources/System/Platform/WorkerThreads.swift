import CPlatform
import Foundation
import Support

/// Runs jobs that block or keep a core busy, in order, on up to a fixed number of threads.
///
/// Dispatch's global queues will not do. A few busy jobs there delay the start of every operation, and once they
/// have been used a timer wakes the process each second for ever.
///
/// Guarded by `condition`.
package final class WorkerThreads: @unchecked Sendable {
    /// Short enough that nobody notices the wait.
    private static let idleCheckInterval: Seconds = 0.001

    private let name: String
    private let limit: Int
    private let isUrgent: Bool
    private let condition: NSCondition = NSCondition()
    private var jobs: [@Sendable () -> Void] = []
    private var threadCount: Int = 0
    private var idleCount: Int = 0
    private var isStopping: Bool = false

    /// Unless their work is urgent, the threads give way to the screen's: a key press comes before any picture.
    package init(name: String, limit: Int, isUrgent: Bool = false) {
        self.isUrgent = isUrgent
        self.name = name
        self.limit = limit
    }

    package func run(_ job: @escaping @Sendable () -> Void) {
        condition.lock()
        defer { condition.unlock() }
        jobs.append(job)
        if jobs.count > idleCount, threadCount < limit {
            threadCount += 1
            Thread.start(name) { self.work() }
        }
        condition.signal()
    }

    package func waitUntilIdle(by deadline: Seconds = .infinity) {
        while Uptime.now < deadline, !isIdle {
            Poll.wait(until: Uptime.now + Self.idleCheckInterval)
        }
    }

    /// From now on, a thread ends when it finds nothing to do.
    package func stop() {
        condition.lock()
        defer { condition.unlock() }
        isStopping = true
        condition.broadcast()
    }

    private var isIdle: Bool {
        condition.withLock { jobs.isEmpty && idleCount == threadCount }
    }

    private func work() {
        if !isUrgent { platform_lower_thread_priority() }
        while let job = nextJob() { job() }
    }

    /// Waits for one. Nil when the thread is to end.
    private func nextJob() -> (@Sendable () -> Void)? {
        condition.lock()
        defer { condition.unlock() }
        idleCount += 1
        while jobs.isEmpty, !isStopping { condition.wait() }
        idleCount -= 1
        if !jobs.isEmpty { return jobs.removeFirst() }
        threadCount -= 1
        return nil
    }
}

extension Thread {
    package static func start(_ name: String, _ body: @escaping @Sendable () -> Void) {
        let thread = Thread(block: body)
        thread.name = name
        thread.start()
    }
}
