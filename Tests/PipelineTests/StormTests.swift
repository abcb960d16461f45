import Graphics
import Harness
import Imaging
import Pipeline
import Platform
import Requests
import Support
import Testing

@testable import Fixtures

/// Real transfers and decodes, scrolled faster than any user could.
struct StormTests {
    static let options = RenderOptions(
        box: CellSize(columns: 8, rows: 3), filter: .none, display: Display(colors: .direct, isUnicode: true))

    func requests(for rows: Range<Int>, on site: TestSite) -> [PictureRequest] {
        rows.map { PictureRequest(key: WorkKey(row: $0), picture: .web(site.url($0)), options: Self.options) }
    }

    @Test(arguments: [Policy.cancel, .flag])
    func aStormOfStartsAndCancelsLeavesTheRightPicturesAndNoWork(policy: Policy) throws {
        let site = try TestSite()
        var settings = PipelineSettings()
        settings.settle = 0
        settings.policy = policy
        let pipeline = Pipeline(settings: settings, wakeUp: try WakeUp())
        defer { pipeline.stop() }
        var random = SeededRandom(seed: 1)
        var inView: [PictureRequest] = []
        for step in 0..<3000 {
            let top = step / 2 + random.below(30)
            inView = requests(for: top..<top + 12, on: site)
            if random.below(2) == 0 { inView.reverse() }
            pipeline.show(inView)
            if step.isMultiple(of: 16) {
                try waitUntil("the queues catch up") { pipeline.queues.filters.operationCount < 40 }
            }
        }
        try waitUntil("the work ends") {
            pipeline.show(inView)
            return pipeline.activity.open.isEmpty && pipeline.isSettled
        }
        #expect(pipeline.activity.cancelledCount > 3000)
        for request in inView {
            let picture = pipeline.status(of: request).picture
            #expect(picture?.unfiltered.bitmap[0, 0] == TestSite.pixel(request.key.row))
        }
        try waitUntil("no transfer is left") { site.open.isEmpty }
        try waitUntil("no download is left") { pipeline.queues.downloads.operationCount == 0 }
        try waitUntil("no filter is left") { pipeline.queues.filters.operationCount == 0 }
    }

    @Test func cancellingRunningDownloadsDoesNotLetQueuedLeaversStart() throws {
        let site = try TestSite.trickling()
        var settings = PipelineSettings()
        settings.settle = 0
        settings.maxDownloads = 2
        var started = 0
        let pipeline = Pipeline(settings: settings, wakeUp: try WakeUp()) { event in
            if case .operation(_, .download, .started) = event.kind { started += 1 }
        }
        defer { pipeline.stop() }
        let inView = requests(for: 0..<40, on: site)
        for _ in 0..<50 {
            try waitUntil("two run") {
                pipeline.show(inView)
                return pipeline.activity.running(.download) == 2
            }
            try waitUntil("all end") {
                pipeline.show([])
                return pipeline.activity.open.isEmpty
            }
        }
        #expect(started == 100)
    }
}
