import Dispatch
import Platform
import Support
import Testing

struct HandoverTests {
    private let handover = Handover(on: WorkerThreads(name: "test", limit: 1))
    private let done = Locked<[Int]>([])

    @Test func workIsDoneInOrder() throws {
        for number in 1...100 {
            try handover.run { done.withLock { $0.append(number) } }
        }
        try handover.finish()
        #expect(done.current == Array(1...100))
    }

    @Test func aFailureDropsTheWorkBehindItAndRefusesMore() throws {
        let allAreWaiting = DispatchSemaphore(value: 0)
        try handover.run { allAreWaiting.wait() }
        try handover.run { throw Failure("second") }
        try handover.run { done.withLock { $0.append(3) } }
        allAreWaiting.signal()

        #expect(throws: Failure("second")) { try handover.finish() }
        #expect(throws: Failure("second")) { try handover.run {} }
        #expect(done.current.isEmpty)
    }
}
