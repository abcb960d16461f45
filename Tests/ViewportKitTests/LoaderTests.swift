import Foundation
import Harness
import Testing
import ViewportKit

@MainActor
final class LoaderTests {
    let queue = OperationQueue(width: 8)
    /// Every operation that was made, in order.
    var probes: [Probe] = []
    var results: [String] = []

    func makeLoader(options: SchedulerOptions = SchedulerOptions()) -> ViewportLoader<String, Int> {
        ViewportLoader(options: options) { [self] _ in
            let probe = Probe()
            probes.append(probe)
            return Job([(probe, queue)]) { [number = probes.count] in number }
        } onResult: { [self] key, result in
            switch result {
            case .success(let number): results.append("\(key) \(number)")
            case .failure: results.append("\(key) failed")
            }
        }
    }

    func until(_ condition: () -> Bool) async throws {
        let deadline = ContinuousClock.now + .seconds(usualPatience)
        while !condition() {
            try #require(ContinuousClock.now < deadline)
            try await Task.sleep(for: .milliseconds(1))
        }
    }

    func finish(_ index: Int) async throws {
        try await until { probes.count > index && probes[index].hasRun }
        probes[index].finish()
    }

    @Test func aResultThatWasOnItsWayWhenItsKeyLeftIsNeverHandedOver() async throws {
        let loader = makeLoader()
        loader.show(["a"])
        // Nothing is awaited between the finish and the scroll, so the result has not reached the main actor.
        try await finish(0)
        loader.show([])
        loader.show(["a"])
        try await finish(1)
        try await until { !results.isEmpty }
        #expect(results == ["a 2"])
    }

    @Test func aKeyThatWaitsInLineStartsWhenThereIsRoom() async throws {
        var options = SchedulerOptions()
        options.attemptLimit = 1
        let loader = makeLoader(options: options)
        loader.show(["a", "b"])
        #expect(probes.count == 1)
        try await finish(0)
        try await finish(1)
        try await until { results.count == 2 }
        #expect(results == ["a 1", "b 2"])
        #expect(try loader.result(for: "b")?.get() == 2)
    }

    @Test func forgettingAResultInViewMakesItAgain() async throws {
        let loader = makeLoader()
        loader.show(["a"])
        try await finish(0)
        try await until { !results.isEmpty }
        loader.forget("a")
        #expect(loader.result(for: "a") == nil)
        #expect(probes.count == 2)
    }

    @Test func forgettingAKeyThatIsBeingWorkedOnStartsItAnew() async throws {
        let loader = makeLoader()
        loader.show(["a"])
        try await until { probes[0].hasRun }
        loader.forget("a")
        #expect(probes[0].interruptCount == 1)
        try await finish(1)
        try await until { !results.isEmpty }
        #expect(results == ["a 2"])
    }

    @Test func workThatGivesUpWithACancellationErrorOfItsOwnFailsRatherThanStartingForEver() async throws {
        let loader = makeLoader()
        loader.show(["a"])
        try await until { probes[0].hasRun }
        probes[0].finish(throwing: CancellationError())
        try await until { !results.isEmpty }
        #expect(results == ["a failed"])
        #expect(loader.result(for: "a") != nil)
    }

    @Test func aLoaderThatIsReleasedCancelsItsWork() async throws {
        var loader: ViewportLoader<String, Int>? = makeLoader()
        loader?.show(["a"])
        try await until { probes[0].hasRun }
        loader = nil
        try await until { probes[0].interruptCount == 1 }
    }
}
