import Foundation
import Testing

@testable import ViewportKit

struct SchedulerTests {
    var scheduler = ViewportScheduler<Int, String>()

    @discardableResult
    mutating func show(_ rows: some Sequence<Int>, at time: TimeInterval) -> [String] {
        let plan = scheduler.show(Array(rows), at: time)
        return plan.cancel.sorted().map { "cancel \($0)" } + plan.start.map { "start \($0.key)" }
    }

    @Test mutating func rowsStartInTheOrderGivenAndOnesThatStayAreLeftAlone() {
        #expect(show([1, 0, 2], at: 0) == ["start 1", "start 0", "start 2"])
        #expect(show(1...3, at: 1) == ["cancel 0", "start 3"])
    }

    @Test mutating func duringAFlingRowsWaitAndThoseThatLeaveFirstNeverStart() {
        show([0], at: 0)
        #expect(show([1], at: 1) == ["cancel 0", "start 1"])
        #expect(show([2], at: 1.03) == ["cancel 1"])
        #expect(show([3], at: 1.06) == [])
        #expect(scheduler.state(of: 2) == .idle)
        #expect(scheduler.nextStart == 1.06 + 0.05)
        #expect(show([3], at: 1.12) == ["start 3"])
        #expect(scheduler.nextStart == nil)
    }

    @Test mutating func anAttemptGoesThroughItsStatesAndLeavesItsResult() throws {
        let attempt = Attempt(key: 7, number: 1)
        show([7], at: 0)
        #expect(scheduler.state(of: 7) == .onEarlyStep(attempt: 1))
        _ = scheduler.record(.onLastStep, of: attempt)
        #expect(scheduler.state(of: 7) == .onLastStep(attempt: 1))
        _ = scheduler.record(.ended(.success("heron")), of: attempt)
        #expect(scheduler.state(of: 7) == .idle)
        #expect(try scheduler.results[7]?.get() == "heron")
        show([], at: 1)
        #expect(show([7], at: 2) == [])
    }

    @Test mutating func aLateResultFromACancelledAttemptIsIgnored() {
        show([0], at: 0)
        show([1], at: 1)
        show([0], at: 2)
        let wasTaken = scheduler.record(.ended(.success("late")), of: Attempt(key: 0, number: 1))
        #expect(!wasTaken)
        #expect(scheduler.results.isEmpty)
        #expect(scheduler.state(of: 0) == .onEarlyStep(attempt: 3))
    }

    @Test mutating func aFailedRowStaysFailedUntilItIsRetried() {
        show([0], at: 0)
        _ = scheduler.record(.ended(.failure(Oops())), of: Attempt(key: 0, number: 1))
        show([], at: 1)
        #expect(show([0], at: 2) == [])
        scheduler.results[0] = nil
        #expect(show([0], at: 3) == ["start 0"])
    }

    @Test mutating func anAttemptThatSomeoneElseCancelledStartsAgainEvenDuringAFling() {
        show([0, 1], at: 0)
        show([1], at: 1)
        _ = scheduler.record(.cancelled, of: Attempt(key: 1, number: 2))
        #expect(show([1], at: 1.01) == ["start 1"])
    }

    @Test mutating func anOutdatedValueIsMadeAgainAndKeptUntilThen() throws {
        show([0], at: 0)
        _ = scheduler.record(.ended(.success("sepia")), of: Attempt(key: 0, number: 1))
        let plan = scheduler.show([0], at: 1) { _, result in (try? result.get()) != "grayscale" }
        #expect(plan.start == [Attempt(key: 0, number: 2)])
        #expect(try scheduler.results[0]?.get() == "sepia")
    }

    @Test mutating func numbersGoOnAfterAllIsCalledOff() {
        show([0], at: 0)
        scheduler.callOffAll()
        #expect(show([0], at: 1) == ["start 0"])
        #expect(scheduler.state(of: 0).attempt == 2)
    }
}
