import Foundation
import Harness
import Platform
import Support
import Testing

struct WorkerThreadsTests {
    @Test func oneThreadRunsJobsInOrder() {
        let workers = WorkerThreads(name: "test", limit: 1)
        defer { workers.stop() }
        let order = Locked<[Int]>([])
        for number in 0..<100 {
            workers.run { order.withLock { $0.append(number) } }
        }
        workers.waitUntilIdle()
        #expect(order.current == Array(0..<100))
    }

    @Test func blockedJobsGetThreadsUpToTheLimitAndNoMore() throws {
        let workers = WorkerThreads(name: "test", limit: 2)
        defer { workers.stop() }
        let threads = Locked<Set<pthread_t>>([])
        let gate = DispatchSemaphore(value: 0)
        for _ in 0..<20 {
            workers.run {
                threads.withLock { _ = $0.insert(pthread_self()) }
                gate.wait()
            }
        }
        try waitUntil("two jobs run at once") { threads.current.count >= 2 }
        for _ in 0..<20 {
            gate.signal()
        }
        workers.waitUntilIdle()
        #expect(threads.current.count == 2)
    }

    @Test func jobsThatWaitAtAStopAreStillDone() {
        let workers = WorkerThreads(name: "test", limit: 1)
        let gate = DispatchSemaphore(value: 0)
        let isDone = Locked(false)
        workers.run { gate.wait() }
        workers.run { isDone.withLock { $0 = true } }
        workers.stop()
        gate.signal()
        workers.waitUntilIdle(by: Uptime.now + usualPatience)
        #expect(isDone.current)
    }
}
