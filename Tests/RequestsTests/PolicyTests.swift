import Requests
import Support
import Testing
import ViewportKit

/// The scheduler under each of the four policies, on a clock of the test's own.
struct PolicyTests {
    typealias Scheduler = ViewportScheduler<Int, Int>

    @Test(arguments: [Policy.cancel, .flag]) func leaversAreCancelledAndNewcomersStartAtOnce(policy: Policy) {
        var scheduler = Scheduler(options: policy.schedulerOptions(settle: 0))
        _ = scheduler.show([0, 1, 2], at: 0)
        let plan = scheduler.show([2, 3, 4], at: 1)
        #expect(plan.cancel.sorted() == [0, 1])
        #expect(plan.start.map(\.key) == [3, 4])
    }

    @Test func underKeepEveryRowThatWasShownIsFinishedInOrder() throws {
        var scheduler = Scheduler(options: Policy.keep.schedulerOptions(settle: 0))
        let first = scheduler.show(Array(0..<300), at: 0)
        #expect(first.start.map(\.key) == Array(0..<256))
        #expect(scheduler.show([999], at: 1).cancel == [])
        #expect(scheduler.line == Array(256..<300) + [999])
        _ = scheduler.record(.ended(.success(10)), of: first.start[0])
        #expect(try scheduler.results[0]?.get() == 10)
        #expect(scheduler.show([999], at: 2).start.map(\.key) == [256])
    }

    @Test func underBlockingOneRowRunsAtATimeAndLeaversLoseTheirPlaceInLine() {
        var scheduler = Scheduler(options: Policy.blocking.schedulerOptions(settle: 0))
        let first = scheduler.show([0, 1, 2], at: 0)
        #expect(first.start.map(\.key) == [0])
        #expect(scheduler.show([0, 1, 2], at: 1).start == [])
        _ = scheduler.record(.ended(.success(0)), of: first.start[0])
        #expect(scheduler.show([2, 3], at: 2).start.map(\.key) == [2])
        #expect(scheduler.line == [3])
    }

    @Test(arguments: Policy.allCases) func aRowFlownPastNeverStarts(policy: Policy) {
        var scheduler = Scheduler(options: policy.schedulerOptions(settle: 0.05))
        var started: [Int] = []
        for (row, time) in [(0, 0), (1, 1), (2, 1.03), (3, 1.06), (3, 2)] {
            started += scheduler.show([row], at: time).start.map(\.key)
        }
        #expect(started == [0, 1, 3])
    }

    @Test(arguments: Policy.allCases, 0..<10) func randomScrollingKeepsTheInvariants(policy: Policy, seed: Int) {
        var scheduler = Scheduler(options: policy.schedulerOptions(settle: 0.05))
        var random = SeededRandom(seed: seed)
        var top = 0
        var filter = 0
        var now = 0.0
        var running: [Int: Attempt<Int>] = [:]
        var unreported: [(attempt: Attempt<Int>, filter: Int)] = []
        for step in 0..<500 {
            now += Double(random.between(0, 0.1))
            if step < 300 {
                top = max(0, top + random.pick([0, 0, 1, -1, 8, -8, 3]))
                if random.below(30) == 0 { filter += 1 }
            }
            let plan = scheduler.show(Array(top..<top + 8), at: now) { row, result in
                guard case .success(let value) = result else { return false }
                return value != row * 1000 + filter
            }
            for row in plan.cancel { #expect(running.removeValue(forKey: row) != nil, "only work is cancelled") }
            for attempt in plan.start {
                #expect(running.updateValue(attempt, forKey: attempt.key) == nil, "one attempt each")
                unreported.append((attempt, filter))
            }
            #expect(running.count <= scheduler.options.attemptLimit)
            if policy != .keep { #expect(Set(running.keys).isSubset(of: top..<top + 8), "only what is in view") }

            // Cancelled attempts report too, late and in any order.
            for _ in 0..<2 where !unreported.isEmpty {
                let (attempt, filter) = unreported.remove(at: random.below(unreported.count))
                let isDead = attempt.key.isMultiple(of: 7)
                let result: Result<Int, any Error> =
                    isDead ? .failure(Failure("dead")) : .success(attempt.key * 1000 + filter)
                let isCurrent = scheduler.record(.ended(result), of: attempt)
                #expect(isCurrent == (running[attempt.key] == attempt))
                if isCurrent { running[attempt.key] = nil }
            }
        }
        for row in top..<top + 8 {
            let expected = row.isMultiple(of: 7) ? nil : row * 1000 + filter
            #expect(scheduler.results[row] != nil)
            #expect((try? scheduler.results[row]?.get()) == expected)
        }
    }
}
