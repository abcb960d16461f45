import Foundation
import Harness
import Support
import Testing
import ViewportKit

/// Each step has a queue of its own, so only its dependency holds it back.
struct StepTests {
    /// Every way that a job can be stopped at a step that is running.
    enum Stop: CaseIterable {
        case keyIsCancelled, stepIsCancelled, stepFails
    }

    struct Place {
        let stepCount: Int
        let running: Int
    }

    /// Every step that has another after it, in jobs of two and of three.
    static let places = [
        Place(stepCount: 2, running: 0), Place(stepCount: 3, running: 0), Place(stepCount: 3, running: 1),
    ]

    var pending = PendingOperations<Int>()

    mutating func start(_ steps: [Probe]) {
        let job = Job(steps.map { ($0, OperationQueue(width: 1)) }) {}
        pending.start(job, for: 0) { _ in }
    }

    func advance(_ steps: [Probe], to running: Int) throws {
        for step in steps.prefix(running) {
            try waitUntil("an earlier step runs") { step.hasRun }
            step.finish()
        }
        try waitUntil("the step runs") { steps[running].hasRun }
    }

    mutating func stop(_ step: Probe, by stop: Stop) {
        switch stop {
        case .keyIsCancelled: pending.cancel([0])
        case .stepIsCancelled: step.cancel()
        case .stepFails: step.finish(throwing: Oops())
        }
    }

    func waitUntilRunOrFinished(_ steps: some Sequence<Probe>) throws {
        for step in steps {
            try waitUntil("a step runs or leaves its queue") { step.hasRun || step.isFinished }
            // Those after it would wait for ever.
            if !step.isFinished { return }
        }
    }

    @Test(arguments: places, Stop.allCases)
    mutating func noLaterStepRunsOnceAJobIsStopped(place: Place, how: Stop) throws {
        let steps = (0..<place.stepCount).map { _ in EagerProbe() }
        start(steps)
        try advance(steps, to: place.running)
        stop(steps[place.running], by: how)
        let later: [Probe] = Array(steps.dropFirst(place.running + 1))
        try waitUntilRunOrFinished(later)
        #expect(later.count { $0.hasRun } == 0)
    }

    @Test mutating func aCancelledMiddleStepDoesNotLetTheLastOvertakeTheFirst() throws {
        let steps = [Probe(), Probe(), Probe()]
        start(steps)
        try advance(steps, to: 0)
        steps[1].cancel()
        try waitUntilRunOrFinished([steps[2]])
        #expect(!steps[2].hasRun)
        #expect(steps[0].isExecuting)
        steps[0].finish()
    }

    @Test mutating func aCancelledStepThatWorksToItsEndStillCancelsTheNext() throws {
        let steps = [Probe(listens: false), Probe()]
        start(steps)
        try advance(steps, to: 0)
        steps[0].cancel()
        steps[0].finish()
        try waitUntilRunOrFinished([steps[1]])
        #expect(!steps[1].hasRun)
    }

    @Test mutating func aStepCancelledWhileItWaitsLeavesItsQueueThoughItsDependencyHadFinished() throws {
        let download = Probe()
        let filter = Probe()
        let filters = OperationQueue(width: 1)
        filters.isSuspended = true
        pending.start(Job([(download, OperationQueue()), (filter, filters)]) {}, for: 0) { _ in }
        try advance([download], to: 0)
        download.finish()
        try waitUntil("the filter is ready") { filter.isReady }
        pending.cancel([0])
        try #require(filter.isReady, "on Linux, removing a finished dependency after the cancel undoes this")
        filters.isSuspended = false
        try waitUntilRunOrFinished([filter])
        #expect(!filter.hasRun)
    }

    @Test(arguments: places, Stop.allCases)
    mutating func everyStepOfAStoppedJobIsFreed(place: Place, how: Stop) throws {
        weak var first: Probe?
        do {
            let steps = (0..<place.stepCount).map { _ in Probe() }
            first = steps[0]
            start(steps)
            try advance(steps, to: place.running)
            stop(steps[place.running], by: how)
            try waitUntil("all end") { steps.allSatisfy(\.isFinished) }
        }
        pending.cancel([0])
        // Each step holds the one before, so the first is freed last.
        try waitUntil("the first step is freed") { first == nil }
    }

    @Test mutating func aStepIsEnqueuedBeforeTheOneThatItWaitsFor() {
        final class NotingQueue: OperationQueue, @unchecked Sendable {
            let names = Locked<[String?]>([])

            override func addOperation(_ operation: Operation) {
                names.withLock { $0.append(operation.name) }
                super.addOperation(operation)
            }
        }
        let queue = NotingQueue()
        var steps: [Job<Void>.Step] = []
        for name in ["first", "second", "third"] {
            let operation = ClosureOperation { done in done() }
            operation.name = name
            steps.append((operation, queue))
        }
        pending.start(Job(steps) {}, for: 0) { _ in }
        #expect(queue.names.current == ["third", "second", "first"])
    }
}
