import Foundation
import Harness
import Platform
import Support
import Testing
import ViewportKit

struct AsyncOperationTests {
    let queue = OperationQueue(width: 1)

    @Test func aClosureOperationHoldsItsPlaceUntilItIsDone() throws {
        let done = Locked<ClosureOperation.Done?>(nil)
        let first = ClosureOperation { callback in done.withLock { $0 = callback } }
        let second = ClosureOperation { $0() }
        queue.addOperations([first, second], waitUntilFinished: false)
        try waitUntil("the first runs") { done.current != nil }
        #expect(first.isExecuting)
        #expect(!second.isFinished)
        done.current?()
        try waitUntil("the second ends") { second.isFinished }
    }

    @Test func anOperationCancelledBeforeItStartsNeverRuns() throws {
        let operation = Probe()
        operation.cancel()
        #expect(!operation.isFinished)
        queue.addOperation(operation)
        try waitUntil("it leaves the queue") { operation.isFinished }
        #expect(!operation.hasRun)
        #expect(operation.outcomeName == "cancelled")
    }

    @Test func aCancelInterruptsRunningWorkOnce() {
        let operation = Probe(listens: false)
        let interruptions = Locked(0)
        operation.start()
        operation.onCancel { interruptions.withLock { $0 += 1 } }
        operation.cancel()
        operation.cancel()
        #expect(interruptions.current == 1)
        #expect(operation.isExecuting, "it is the work that says when it has stopped")
    }

    @Test func aCancelThatComesBeforeTheInterruptIsKnownIsNotLost() {
        let operation = Probe(listens: false)
        operation.start()
        operation.cancel()
        operation.onCancel { operation.finish() }
        #expect(operation.outcomeName == "cancelled")
    }

    @Test func theFirstEndingStandsAndNothingIsInterruptedAfterIt() {
        let operation = Probe()
        operation.start()
        operation.finish(throwing: Oops())
        operation.finish()
        operation.cancel()
        #expect(operation.outcomeName == "failed")
        #expect(operation.interruptCount == 0)
    }

    @Test func anObserverHearsOfTheEndBeforeADependentIsReady() {
        let operation = Probe()
        let dependent = EagerProbe()
        let wasReady = Locked<[Bool]>([])
        dependent.addDependency(operation)
        operation.observe(onEnd: { _ in wasReady.withLock { $0.append(dependent.isReady) } })
        operation.start()
        operation.finish()
        #expect(wasReady.current == [false])
    }

    @Test func whatAnObserverHoldsIsKeptUntilDependentsHaveBeenTold() {
        final class Held: Sendable {
            let onRelease: @Sendable () -> Void

            init(onRelease: @escaping @Sendable () -> Void) { self.onRelease = onRelease }
            deinit { onRelease() }
        }
        let operation = Probe()
        let dependent = Probe()
        let wasReady = Locked<[Bool]>([])
        dependent.addDependency(operation)
        do {
            let held = Held { wasReady.withLock { $0.append(dependent.isReady) } }
            operation.observe(onEnd: { _ in withExtendedLifetime(held) {} })
        }
        operation.start()
        operation.finish()
        #expect(wasReady.current == [true])
    }

    @Test func whenFinishAndCancelRaceEachOperationEndsOnce() throws {
        final class Racer: AsyncOperation, @unchecked Sendable {
            static let threads = WorkerThreads(name: "racer", limit: 2)

            override func main() {
                onCancel { self.finish() }
                Self.threads.run { self.finish() }
            }
        }
        let ended = Locked<[Int]>([])
        let wide = OperationQueue(width: 6)
        for batch in 0..<200 {
            let racers = (0..<50).map { _ in Racer() }
            for (offset, racer) in racers.enumerated() {
                racer.observe(onEnd: { _ in ended.withLock { $0.append(batch * 50 + offset) } })
            }
            wide.addOperations(racers, waitUntilFinished: false)
            for racer in racers.shuffled().prefix(35) { racer.cancel() }
            try waitUntil("all end") { racers.allSatisfy(\.isFinished) }
        }
        #expect(ended.current.sorted() == Array(0..<10_000))
    }
}
