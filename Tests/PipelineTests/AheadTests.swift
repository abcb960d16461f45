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

/// Work ahead of the view, over bytes that are held still.
final class AheadTests {
    let bytes = FakeBytes()
    var settings = PipelineSettings()
    var inView: [PictureRequest] = []
    var ahead = AheadRequests.nothing
    private let wakeUp: WakeUp
    /// Made at its first use, so that a test can change the settings.
    lazy var pipeline = Pipeline(settings: settings, bytes: bytes, wakeUp: wakeUp)

    init() throws {
        wakeUp = try WakeUp()
        settings.settle = 0
    }

    deinit {
        pipeline.stop()
    }

    var underWay: [Int] { pipeline.ahead.underWay.map(\.row) }

    func request(_ row: Int, _ purpose: WorkKey.Purpose = .thumbnail, filter: Filter = .none) -> PictureRequest {
        let options = RenderOptions(
            box: CellSize(columns: 8, rows: 3), filter: filter, display: Display(colors: .direct, isUnicode: true))
        return PictureRequest(key: WorkKey(row: row, purpose: purpose), picture: .web("\(row)"), options: options)
    }

    func show(
        _ rows: [Int], ahead rowsAhead: [Int], as purpose: WorkKey.Purpose = .thumbnail, filter: Filter = .none,
        sharesLine: Bool = false
    ) {
        inView = rows.map { request($0, purpose, filter: filter) }
        ahead = AheadRequests(rowsAhead.map { request($0, purpose, filter: filter) }, sharesLine: sharesLine)
        pipeline.show(inView, ahead: ahead)
    }

    func run(until condition: () -> Bool) throws {
        try waitUntil("the pipeline gets there") {
            pipeline.show(inView, ahead: ahead)
            return condition()
        }
        // As the screen would, since a report that came during the last call has rung its wake-up.
        pipeline.show(inView, ahead: ahead)
    }

    func waitForRequest(_ row: Int) throws {
        try run { bytes.isOpen(.web("\(row)")) }
    }

    func deliver(_ rows: Int...) throws {
        for row in rows {
            try waitForRequest(row)
            bytes.answer(.web("\(row)"), with: .success(Payload(whole: TestSite.picture(row))))
            try run { pipeline.anyPicture(like: WorkKey(row: row)) != nil }
        }
    }

    @Test func nothingStartsAheadUntilTheViewHasItsThumbnailsAndItsPreview() throws {
        inView = [request(0), request(0, .preview)]
        ahead = AheadRequests([request(1)])
        try deliver(0)
        try waitForRequest(0)
        #expect(underWay == [])
        try deliver(0)
        try waitForRequest(1)
    }

    @Test func aRowThatWasLoadedAheadIsFilteredAsItComesIntoView() throws {
        show([], ahead: [1])
        try deliver(1)
        show([1], ahead: [])
        #expect(pipeline.isSettled)
        #expect(bytes.requested == [.web("1")])
    }

    @Test func aRowThatComesIntoViewKeepsItsAttemptAndTheRestGiveWayToIt() throws {
        show([], ahead: [1, 2])
        try waitForRequest(1)
        try waitForRequest(2)
        show([1], ahead: [2])
        #expect(bytes.cancelled == [.web("2")])
        #expect(pipeline.status(of: request(1)).lane?.attempt.number == 1)
        #expect(pipeline.status(of: request(1)).lane?.isInView == true)
        #expect(
            pipeline.activity.remarks.contains("row 3 gave way to the view: download cancelled before its first byte"))
        try deliver(1)
        try waitForRequest(2)
    }

    @Test func aScrollThatNeedsNothingLeavesWorkAheadAlone() throws {
        show([0], ahead: [1, 2])
        try deliver(0, 1)
        try waitForRequest(2)
        show([1], ahead: [2, 3])
        try waitForRequest(3)
        #expect(bytes.cancelled == [])
    }

    @Test func whatNoLongerLiesAheadIsCancelledAndNotSkipped() throws {
        show([], ahead: [1])
        try waitForRequest(1)
        show([], ahead: [])
        #expect(bytes.cancelled == [.web("1")])
        #expect(pipeline.activity.cancelledCount == 1)
        #expect(pipeline.activity.skippedCount == 0)
    }

    @Test func aFlingCancelsWorkAheadAndStartsNone() throws {
        settings.settle = 600
        show([0], ahead: [1, 2, 3])
        try deliver(0, 1, 2)
        try waitForRequest(3)
        show([1], ahead: [2, 3])
        show([2], ahead: [3, 4])
        #expect(bytes.cancelled == [.web("3")])
        #expect(underWay == [])
        #expect(pipeline.nextStart != nil, "it goes on once the view is at rest")
    }

    @Test func workThatEndsAheadIsNotTakenForAScroll() throws {
        settings.settle = 600
        show([0], ahead: [1])
        try deliver(0, 1)
        show([50], ahead: [])
        #expect(pipeline.hasAttempts)
    }

    @Test func aDeadLinkInViewDoesNotHoldItUpForEver() throws {
        show([0], ahead: [1])
        try waitForRequest(1)
        #expect(bytes.isOpen(.web("0")))
    }

    @Test func rowsCountAsSeenOnlyOnceTheyHaveBeenInView() throws {
        show([], ahead: [1, 2])
        try deliver(1)
        try waitForRequest(2)
        bytes.answer(.web("2"), with: .failure(Failure("HTTP 404")))
        try run { !pipeline.hasAttempts }
        #expect(pipeline.tally.seen.isEmpty)
        show([1, 2], ahead: [])
        #expect(Array(pipeline.tally.loaded) == [1])
        #expect(Array(pipeline.tally.failed) == [2])
        #expect(pipeline.status(of: request(2)).failure == Failure("HTTP 404"))
    }

    @Test func aRowStaysSeenWhenItIsFilteredAnewAhead() throws {
        show([1], ahead: [])
        try deliver(1)
        show([], ahead: [1], filter: .sepia)
        try run { pipeline.anyPicture(like: WorkKey(row: 1))?.options.filter == .sepia }
        #expect(Array(pipeline.tally.loaded) == [1])
    }

    @Test func itStopsAtTheBudgetAndEvictsNeitherTheViewNorItself() throws {
        settings.pictureBytes = 1
        show([0], ahead: [1, 2, 3], as: .preview)
        try deliver(0, 1)
        #expect(underWay == [])
        #expect(pipeline.isSettled)
        #expect(bytes.requested == [.web("0"), .web("1")])
    }

    @Test func aPictureThatIsEvictedUnseenNeverCountsAsLoaded() throws {
        settings.pictureBytes = 1
        show([], ahead: [1])
        try deliver(1)
        show([5], ahead: [])
        try deliver(5)
        #expect(pipeline.anyPicture(like: WorkKey(row: 1)) == nil)
        #expect(Array(pipeline.tally.loaded) == [5])
    }

    @Test func noMoreAreBegunThanCanRun() {
        show([], ahead: Array(1...100))
        #expect(underWay == [1, 2, 3, 4, 5, 6])
    }

    @Test func largePicturesGoOneAtATime() {
        show([], ahead: [1, 2, 3], as: .preview)
        #expect(underWay == [1])
    }

    @Test func besideASaveItTakesOnePlace() {
        show([], ahead: [1, 2, 3], sharesLine: true)
        #expect(underWay == [1])
    }

    @Test(arguments: [Policy.flag, .keep, .blocking]) func theTeachingPoliciesNeverLookAhead(policy: Policy) {
        settings.policy = policy
        show([], ahead: [1])
        #expect(!pipeline.hasAttempts)
    }
}
