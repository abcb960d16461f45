import Bytes
import Catalog
import Graphics
import Imaging
import Requests
import Support
import Testing

@testable import Fixtures
@testable import Pipeline

/// Pictures whose downloads are held still part of the way.
struct PartialTests {
    static let red = Pixel(200, 20, 20, 255)
    static let blue = Pixel(20, 20, 200, 255)

    let rig: PipelineTests
    var pipeline: Pipeline { rig.pipeline }

    init() throws {
        rig = try PipelineTests()
    }

    /// Its grain makes every row take about as many bytes.
    static func file(_ colour: Pixel) throws -> [UInt8] {
        var random = SeededRandom(seed: 1)
        return try Bitmap(size: PixelSize(64, 48)) { _, _ in colour &+ Pixel(0, UInt8(random.below(4)), 0, 0) }.png()
    }

    func bring(_ percent: Int, of colour: Pixel = red, to name: String = "0") throws {
        let file = try Self.file(colour)
        try rig.run { rig.bytes.isOpen(.web(name)) }
        rig.bytes.bring(file.count * percent / 100, of: file, to: .web(name))
    }

    func shows(_ colour: Pixel, inRow y: Int, for request: PictureRequest) -> Bool {
        pipeline.status(of: request).partial?.unfiltered.bitmap[0, y].isNear(colour) == true
    }

    /// A preview that is half painted.
    func startPreview() throws -> PictureRequest {
        let preview = rig.request(0, .preview)
        rig.show(preview)
        try bring(50)
        try rig.run { shows(Self.red, inRow: 0, for: preview) }
        return preview
    }

    @Test func aPartialPictureGrowsAndIsNoResult() throws {
        let preview = try startPreview()
        #expect(shows(Picture.emptyBackdrop, inRow: 30, for: preview))
        try bring(95)
        try rig.run { shows(Self.red, inRow: 30, for: preview) }
        #expect(pipeline.status(of: preview).partial?.isPartial == true)
        #expect(pipeline.status(of: preview).picture == nil)
        #expect(!pipeline.isSettled)
        #expect(pipeline.tally.seen.count == 0)

        try rig.answer("0", with: .success(Payload(whole: Self.file(Self.red))))
        try rig.run { pipeline.isSettled }
        #expect(pipeline.status(of: preview).picture?.isPartial == false)
        #expect(pipeline.status(of: preview).partial == nil)
    }

    @Test func aFailureTakesItsPlace() throws {
        let preview = try startPreview()
        try rig.answer("0", with: .failure(Failure("cut off")))
        try rig.run { pipeline.status(of: preview).failure == Failure("cut off") }
        #expect(pipeline.status(of: preview).partial == nil)
    }

    @Test func itGoesWithItsRow() throws {
        let preview = try startPreview()
        rig.show(rig.request(1, .preview))
        #expect(pipeline.status(of: preview).partial == nil)
        #expect(pipeline.status(of: rig.request(1, .preview)).partial == nil)
    }

    @Test func anotherFilterGetsAPictureOfItsOwnFromTheSameBytes() throws {
        _ = try startPreview()
        let sepia = rig.request(0, .preview, filter: .sepia)
        #expect(pipeline.status(of: sepia).partial == nil)
        rig.show(sepia)
        try rig.run { pipeline.status(of: sepia).partial != nil }
        #expect(pipeline.status(of: sepia).partial?.options.filter == .sepia)
    }

    @Test func aPreviewIsPaintedFromItsThumbnailsDownloadButNotFromASmallVersion() throws {
        let besideSmall = rig.request(1, .preview)
        let preview = rig.request(0, .preview)
        rig.show(rig.request(0), rig.request(1, small: "small"), besideSmall, preview)
        try bring(50, of: Self.blue, to: "small")
        try bring(50)
        try rig.run { shows(Self.red, inRow: 0, for: preview) }
        try rig.run { shows(Self.blue, inRow: 0, for: rig.inView[1]) }
        #expect(pipeline.status(of: besideSmall).partial == nil)
    }

    @Test func aDownloadThatStartsAgainTakesNothingAwayUnlessTheFileHasChanged() throws {
        let preview = try startPreview()
        try bring(95)
        try rig.run { shows(Self.red, inRow: 30, for: preview) }
        let job = PaintJob(try arriving(preview), after: try painting(95, for: preview))
        try bring(50)
        #expect(try job.run(with: rig.bytes)?.rendition.unfiltered.bitmap[0, 30].isNear(Self.red) == true)

        try bring(50, of: Self.blue)
        try rig.run { shows(Self.blue, inRow: 0, for: preview) }
        #expect(shows(Picture.emptyBackdrop, inRow: 30, for: preview))
    }

    @Test func bytesThatWouldNotFitTheMemoryForDecodesAreNotCopied() throws {
        let preview = try startPreview()
        rig.bytes.bring(112_000_001, of: [], to: .web("0"))
        let job = PaintJob(try arriving(preview), after: nil)
        #expect(throws: CancellationError.self) { try job.run(with: rig.bytes) }
        #expect(rig.bytes.snapshotCount == 1)
    }

    @Test func aJobStopsWhenItsRowLeaves() throws {
        let job = PaintJob(try arriving(startPreview()), after: nil)
        rig.show()
        #expect(throws: CancellationError.self) { try job.run(with: rig.bytes) }
    }

    /// The preview is due before the thumbnail beside it, under any policy that paints.
    @Test func theTeachingPoliciesPaintNothing() throws {
        let preview = rig.request(0, .preview)
        let plain = try PartialTests()
        plain.pipeline.switchPolicy(to: .keep, afresh: false)
        plain.rig.show(preview)
        try plain.bring(50)
        rig.show(rig.request(0))
        try bring(50)
        try rig.run {
            plain.pipeline.show([preview])
            return shows(Self.red, inRow: 0, for: rig.inView[0])
        }
        #expect(plain.rig.bytes.snapshotCount == 0)
    }

    private func arriving(_ request: PictureRequest) throws -> Arriving {
        let download = try #require(pipeline.pending.operations[request.key]?.first as? DownloadOperation)
        return Arriving(request: request, download: download, draft: nil)
    }

    private func painting(_ percent: Int, for request: PictureRequest) throws -> Painting? {
        try bring(percent)
        return try PaintJob(try arriving(request), after: nil).run(with: rig.bytes)
    }
}

/// On a clock that the test turns.
struct PaintingScheduleTests {
    /// How many bytes each painting of a steady download reads.
    func paintings(of total: Int, in duration: Seconds, for purpose: WorkKey.Purpose, stallingAt stall: Int = .max)
        -> [Int]
    {
        var schedule = PaintingSchedule(for: purpose)
        var inflow = Inflow()
        var sizes: [Int] = []
        for time in stride(from: 0.05, to: duration, by: 0.05) {
            var progress = DownloadProgress()
            progress.total = total
            progress.held = min(stall, Int(Double(total) * time / duration))
            inflow.record(progress, at: time)
            guard schedule.isDue(with: inflow, at: time) else { continue }
            schedule.notePainting(of: inflow.held, at: time)
            sizes.append(inflow.held)
        }
        return sizes
    }

    @Test func aQuickDownloadIsLeftToFinish() {
        #expect(paintings(of: 280_000, in: 1.1, for: .thumbnail) == [])
        #expect(paintings(of: 280_000, in: 0.35, for: .preview) == [])
    }

    @Test func aSlowOneIsPaintedLongBeforeItsEnd() throws {
        #expect(try #require(paintings(of: 280_000, in: 3, for: .thumbnail).first) < 50_000)
        #expect(try #require(paintings(of: 280_000, in: 3, for: .preview).first) < 30_000)
    }

    @Test func nothingIsPaintedAgainWhileNothingArrives() {
        #expect(paintings(of: 280_000, in: 60, for: .preview, stallingAt: 200) == [200])
    }

    @Test(arguments: [100.0, 3000]) func theWorkGrowsWithTheFileHoweverSlowTheLine(duration: Seconds) {
        #expect(paintings(of: 100_000_000, in: duration, for: .preview).reduce(0, +) <= 2_100_000_000)
    }

    @Test func aDearPaintingIsFollowedByALongRest() {
        var allowance = PaintingAllowance()
        allowance.charge(from: 10, to: 10.01)
        #expect(allowance.allowsPainting(at: 10.01))
        allowance.charge(from: 20, to: 21)
        #expect(!allowance.allowsPainting(at: 23.5))
        #expect(allowance.allowsPainting(at: 24))
    }
}
