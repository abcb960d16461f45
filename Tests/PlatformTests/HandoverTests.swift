import Platform
import Support
import Testing

struct HandoverTests {
    @Test func workIsDoneInOrderAndStopsAtItsFirstFailure() {
        let handover = Handover(on: WorkerThreads(name: "test", limit: 1))
        let done = Locked<[Int]>([])
        #expect(throws: Failure("three")) {
            for number in 1...5 {
                try handover.run {
                    if number == 3 { throw Failure("three") }
                    done.withLock { $0.append(number) }
                }
            }
        }
        #expect(done.current == [1, 2])
    }
}
