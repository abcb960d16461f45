import Bytes
import Catalog
import Graphics
import Harness
import Imaging
import Platform
import Requests
import Support
import Testing

@testable import Fixtures
@testable import Pipeline

/// The pipeline over bytes that are held still.
final class PipelineTests {
    let bytes = FakeBytes()
    let pipeline: Pipeline
    var inView: [PictureRequest] = []

    init() throws {
        var settings = PipelineSettings()
        settings.settle = 0
        pipeline = Pipeline(settings: settings, bytes: bytes, wakeUp: try WakeUp())
    }

    deinit {
        pipeline.stop()
    }

    func request(
        _ row: Int, _ purpose: WorkKey.Purpose = .thumbnail, filter: Filter = .none, small: String? = nil
    ) -> PictureRequest {
        let options = RenderOptions(
            box: CellSize(columns: 8, rows: 3), filter: filter, display: Display(colors: .direct, isUnicode: true))
        return PictureRequest(
            key: WorkKey(row: row, purpose: purpose), picture: .web("\(row)"), smallVersion: small.map(PictureRef.web),
            options: options)
    }

    func show(_ requests: PictureRequest...) {
        inView = requests
        pipeline.show(inView)
    }

    func run(until condition: () -> Bool) throws {
        try waitUntil("the pipeline gets there") {
            pipeline.show(inView)
            return condition()
        }
    }

    func answer(_ name: String, with result: Result<Payload, any Error>) throws {
        try run { bytes.isOpen(.web(name)) }
        bytes.answer(.web(name), with: result)
    }

    func deliver(_ number: Int) throws {
        try answer("\(number)", with: .success(Payload(whole: TestSite.picture(number))))
    }

    func detail(at left: Int) -> PictureRequest {
        let whole = request(0)
        let detail = Detail(region: PixelRect(left: left, size: PixelSize(4, 3)), size: PixelSize(64, 48))
        let options = RenderOptions(
            box: whole.options.box, filter: .none, display: whole.options.display, detail: detail)
        return PictureRequest(key: whole.key.with(.detail), picture: whole.picture, options: options)
    }

    @Test func aZoomGetsTheWholeFileOnceHoweverFarItPans() throws {
        show(detail(at: 0))
        try deliver(0)
        for left in [0, 8, 16] {
            show(detail(at: left))
            try run { pipeline.status(of: detail(at: left)).picture != nil }
        }
        #expect(pipeline.status(of: detail(at: 16)).picture?.unfiltered.bitmap.size == PixelSize(4, 3))
        #expect(bytes.portions == [.whole])
    }

    @Test func aPanCancelsTheDecodeOfTheLastPlace() throws {
        var settings = pipeline.settings
        settings.filterDelay = 3600
        let slow = Pipeline(settings: settings, bytes: bytes, wakeUp: try WakeUp())
        defer { slow.stop() }
        slow.show([detail(at: 0)])
        try deliver(0)
        let filter = try #require(slow.pending.operations[detail(at: 0).key]?.last)
        try waitUntil("the filter runs") { filter.isExecuting }
        slow.show([detail(at: 8)])
        #expect(filter.isCancelled)
    }

    @Test(arguments: [(Policy.cancel, true), (.blocking, true), (.flag, false), (.keep, false)])
    func thePolicySaysWhetherALeaverIsHungUpOn(policy: Policy, hangsUp: Bool) throws {
        pipeline.switchPolicy(to: policy, afresh: false)
        show(request(0))
        try run { bytes.isOpen(.web("0")) }
        show(request(1))
        try run { bytes.isOpen(.web("1")) }
        #expect(bytes.cancelled == (hangsUp ? [.web("0")] : []))
    }

    @Test(arguments: [(Policy.flag, false), (.keep, true)])
    func workThatGoesOnOutOfViewIsKeptOnlyIfItWasNotCancelled(policy: Policy, isKept: Bool) throws {
        pipeline.switchPolicy(to: policy, afresh: false)
        show(request(0))
        try run { bytes.isOpen(.web("0")) }
        show()
        try deliver(0)
        try run { pipeline.activity.open.isEmpty && !pipeline.hasAttempts }
        #expect((pipeline.anyPicture(like: WorkKey(row: 0)) != nil) == isKept)
    }

    @Test func anotherFilterLetsTheDownloadGoOnAndEndsInTheNewPicture() throws {
        show(request(0))
        try run { bytes.isOpen(.web("0")) }
        show(request(0, filter: .sepia))
        #expect(pipeline.flags(of: WorkKey(row: 0)).map(\.isCancelled) == [false, true])
        try deliver(0)
        // The real store would now hold these bytes.
        try deliver(0)
        try run { pipeline.isSettled }
        #expect(pipeline.status(of: inView[0]).picture?.options.filter == .sepia)
        #expect(bytes.cancelled == [])
    }

    @Test func anotherFilterDoesNotWaitForOneThatIgnoresItsCancel() throws {
        let threadsAreFree = Locked(false)
        defer { threadsAreFree.withLock { $0 = true } }
        for _ in 0..<pipeline.settings.maxFilters {
            pipeline.queues.filterThreads.run { try? waitUntil("the test ends") { threadsAreFree.current } }
        }
        pipeline.switchPolicy(to: .flag, afresh: false)
        show(request(0))
        try deliver(0)
        try run { pipeline.activity.running(.filter) == 1 }
        show(request(0, filter: .sepia))
        #expect(pipeline.status(of: inView[0]).lane?.attempt.number == 2)
    }

    @Test func aFinishedPictureIsFilteredAnewWithoutItsBytes() throws {
        show(request(0))
        try deliver(0)
        try run { pipeline.isSettled }
        #expect(pipeline.status(of: request(0, filter: .sepia)).picture == nil)
        show(request(0, filter: .sepia))
        try run { pipeline.isSettled }
        #expect(bytes.requested.count == 1)
    }

    @Test func aPreviewWaitsForItsThumbnail() throws {
        show(request(0), request(0, .preview))
        #expect(pipeline.flags(of: WorkKey(row: 0, purpose: .preview)).isEmpty)
        try deliver(0)
        try run { bytes.requested.count == 2 }
    }

    @Test func aRowWhoseSmallVersionFailsUsesThePictureItself() throws {
        show(request(3, small: "small"))
        try answer("small", with: .failure(Failure("HTTP 404")))
        try deliver(3)
        try run { pipeline.isSettled }
        #expect(Array(pipeline.tally.loaded) == [3])
    }

    @Test func aStartThatIsNoUseLeadsToTheWholeFile() throws {
        var start = Payload(whole: [0xFF, 0xD8])
        start.isWhole = false
        show(request(0))
        try answer("0", with: .success(start))
        try deliver(0)
        try run { pipeline.isSettled }
        #expect(bytes.portions == [.fitting(inView[0].options.pixelBox), .whole])
        #expect(bytes.forgotten == [])
    }

    @Test func aFailureIsTakenForWhatItIsWhateverItsWords() throws {
        show(request(0))
        try answer("0", with: .failure(Failure("its start is not enough")))
        try run { pipeline.isSettled }
        #expect(pipeline.status(of: inView[0]).failure == Failure("its start is not enough"))
    }

    @Test func bytesThatAreNoPictureAreForgottenAndARetryAsksAgain() throws {
        show(request(0))
        try answer("0", with: .success(Payload(whole: Array("<html>".utf8))))
        try run { pipeline.isSettled }
        #expect(bytes.forgotten == [.web("0")])
        #expect(Array(pipeline.tally.failed) == [0])
        pipeline.retry([WorkKey(row: 0)])
        #expect(!pipeline.isSettled)
        #expect(Array(pipeline.tally.failed) == [0], "a sample is not flattered by a retry that has not happened")
        try deliver(0)
        try run { pipeline.isSettled }
        #expect(Array(pipeline.tally.failed) == [])
    }

    @Test func operationsThatAreOverCanBeInspectedUntilTheirRowLeaves() throws {
        show(request(0))
        try deliver(0)
        try run { pipeline.isSettled }
        #expect(pipeline.flags(of: WorkKey(row: 0)).map(\.isFinished) == [true, true])
        show()
        #expect(pipeline.flags(of: WorkKey(row: 0)).isEmpty)
        #expect(pipeline.requests.isEmpty)
    }

    @Test func pastTheBudgetPicturesOutOfViewGoAndStillCountAsLoaded() throws {
        let decoded = try Picture(decoding: TestSite.picture(0), toFit: nil) {}
        let picture = try Rendition(of: decoded, options: request(0).options) {}
        var budget = PictureBudget(bytes: picture.memoryCost * 5 / 2)
        #expect(budget.admit(picture, for: WorkKey(row: 0), sparing: []) == [])
        #expect(budget.admit(picture, for: WorkKey(row: 1), sparing: []) == [])
        #expect(budget.admit(picture, for: WorkKey(row: 2), sparing: [WorkKey(row: 0)]) == [WorkKey(row: 1)])
        #expect(Array(budget.evictedRows) == [1])
    }

    @Test func aRowThatIsNoLongerWantedIsNoLongerFetched() throws {
        let rows = FakeRows(count: 10, hereCount: 0)
        let fetcher = RowFetcher(wakeUp: try WakeUp())
        fetcher.fetch([1, 2], from: rows)
        fetcher.fetch([2, 3], from: rows)
        #expect(rows.cancelled.current == [1])
        #expect(rows.beingFetched == [2, 3])
        rows.deliver(3)
        #expect(fetcher.takeArrivals().map(\.result) == [.success(FakeRows.row(3))])
    }
}
