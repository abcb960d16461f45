import Demo
import Events
import Graphics
import Harness
import Imaging
import Pipeline
import Platform
import Support
import Testing

@testable import Fixtures

struct PipelineTests {
    static let options = RenderOptions(
        box: CellSize(columns: 8, rows: 3), filter: .none, display: Display(colors: .direct, isUnicode: true))

    @Test(arguments: [Policy.cancel, .flag]) func aStormOfStartsAndCancelsLeavesTheRightPicturesAndNoWork(
        policy: Policy
    ) throws {
        let site = try TestSite()
        var settings = PipelineSettings()
        (settings.settle, settings.policy) = (0, policy)
        let pipeline = Pipeline(settings: settings, wakeUp: try WakeUp())
        defer { pipeline.stop() }
        var random = SeededRandom(seed: 1)
        var wants: [Want] = []
        for step in 0..<3000 {
            let top = step / 2 + random.below(30)
            wants = (top..<top + 12).map {
                Want(key: WorkKey(row: $0), location: .web(site.url($0)), options: Self.options)
            }
            random.below(2) == 0 ? wants.reverse() : ()
            pipeline.show(wants)
            if step % 16 == 0 { try waitUntil("the queues catch up") { pipeline.queues.filters.operationCount < 40 } }
        }
        try waitUntil("the work ends") {
            pipeline.show(wants)
            return pipeline.activity.open.isEmpty && wants.allSatisfy { pipeline.status(of: $0).isSettled }
        }
        #expect(pipeline.activity.cancelledCount > 3000)
        for want in wants {
            #expect(pipeline.status(of: want).picture?.unfiltered.bitmap[0, 0] == TestSite.pixel(want.key.row))
        }
        try waitUntil("nothing is left") {
            site.open.isEmpty && pipeline.queues.downloads.operationCount + pipeline.queues.filters.operationCount == 0
        }
    }

    @Test func cancellingRunningDownloadsDoesNotLetQueuedLeaversStart() throws {
        let site = try TestSite.trickling()
        var (settings, started) = (PipelineSettings(), 0)
        (settings.settle, settings.maxDownloads) = (0, 2)
        let pipeline = Pipeline(settings: settings, wakeUp: try WakeUp()) {
            if case .operation(_, .download, .started) = $0.kind { started += 1 }
        }
        defer { pipeline.stop() }
        let wants = (0..<40).map { Want(key: WorkKey(row: $0), location: .web(site.url($0)), options: Self.options) }
        for _ in 0..<50 {
            for (shown, running) in [(wants, 2), ([], 0)] {
                try waitUntil("\(running) run") {
                    pipeline.show(shown)
                    return pipeline.activity.running(.download) == running
                        && pipeline.activity.open.count == shown.count
                }
            }
        }
        #expect(started == 100)
    }

    @Test(arguments: [false, true]) func aDecodeStopsAtTheCheckpointThatThrows(progressive: Bool) throws {
        let bytes = try Landscape(1).bitmap().jpeg(progressive: progressive)
        let calls = Locked(0)
        #expect(throws: CancellationError.self) {
            try Picture(decoding: bytes, toFit: nil) {
                if calls.withLock({
                    $0 += 1
                    return $0
                }) == 20 {
                    throw CancellationError()
                }
            }
        }
        #expect(calls.current == 20)
    }
}
