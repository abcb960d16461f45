import Events
import Foundation
import Harness
import Platform
import Support
import Testing

struct OperationTests {
    let queue = OperationQueue.named("test", width: 1)

    @Test func aClosureOperationHoldsItsPlaceUntilItIsDone() throws {
        let done = Locked<ClosureOperation.Done?>(nil)
        let first = ClosureOperation { callback in done.withLock { $0 = callback } }
        let second = ClosureOperation { $0() }
        queue.addOperations([first, second], waitUntilFinished: false)
        try waitUntil("the first runs") { done.current != nil }
        #expect(first.isExecuting && !second.isFinished)
        done.current?()
        try waitUntil("the second ends") { second.isFinished }
    }

    @Test func anOperationCancelledBeforeItStartsNeverRuns() throws {
        let ran = Locked(false)
        let operation = ClosureOperation { _ in ran.withLock { $0 = true } }
        operation.cancel()
        #expect(!operation.isFinished)
        queue.addOperation(operation)
        try waitUntil("it leaves the queue") { operation.isFinished }
        #expect(!ran.current)
    }

    @Test func whenFinishAndCancelRaceEachOperationEndsOnce() throws {
        final class Racer: AsyncOperation, @unchecked Sendable {
            static let threads = WorkerThreads(name: "racer", limit: 2)
            override func main() {
                onCancel { self.finish(.cancelled) }
                Self.threads.run { self.finish() }
            }
        }
        let events = EventStream(waking: try WakeUp())
        let wide = OperationQueue.named("wide", width: 6)
        for batch in 0..<200 {
            let racers = (0..<50).map {
                Racer(reporter: Reporter(Attempt(number: batch * 50 + $0, row: 0), .download, to: events))
            }
            wide.addOperations(racers, waitUntilFinished: false)
            for racer in racers.shuffled().prefix(35) { racer.cancel() }
            try waitUntil("all end") { racers.allSatisfy(\.isFinished) }
        }
        let ended = events.takeAll().compactMap {
            if case .operation(let attempt, _, .ended) = $0.kind { attempt.number } else { nil }
        }
        #expect(ended.sorted() == Array(0..<10_000))
    }
}
