import Demo
import Foundation
import Harness
import Platform
import Support
import Testing

@testable import Fixtures
@testable import Imaging

/// Files from other people's encoders, cut at many points.
struct PartialPictureTests {
    static let size = PixelSize(96, 72)
    static let red = Pixel(200, 20, 20, 255)
    static let fillingIn = [
        "jpg", "jpg -colorspace CMYK", "jpg -sampling-factor 2x2", "png", "png -type Palette", "gif", "webp",
        "webp -define webp:lossless=true",
    ]
    static let sharpening = ["jpg -interlace Plane", "png -interlace PNG", "gif -interlace GIF"]
    /// Green and grainy all over, so that every row takes about as many bytes, and none looks like a backdrop.
    static let photo: Bitmap = {
        var random = SeededRandom(seed: 1)
        return Bitmap(size: size) { x, y in
            let stripe = (x / 3 + y / 3) % 2 * 50
            return Pixel(UInt8(stripe + random.below(24)), UInt8(130 + stripe + random.below(60)), UInt8(y), 255)
        }
    }()

    let encoder: PictureTests

    init() throws {
        encoder = try PictureTests()
    }

    func encoded(_ recipe: String) throws -> [UInt8] {
        try encoder.encoded(recipe, from: Self.photo)
    }

    func partial(
        _ percent: Int, of file: [UInt8], toFit box: PixelSize = size, over draft: Bitmap? = nil
    ) throws -> Picture? {
        let start = Array(file.prefix(file.count * percent / 100))
        return try Picture(partOf: start, byteCount: file.count, toFit: box, over: draft)
    }

    func rowsPainted(in bitmap: Bitmap) -> Int {
        (0..<bitmap.size.height).count { bitmap[0, $0] != Picture.emptyBackdrop }
    }

    @Test(arguments: fillingIn, [size, PixelSize(40, 40)])
    func rowsFillInFromTheTopExactlyAsTheyWillStay(recipe: String, box: PixelSize) throws {
        let file = try encoded(recipe)
        let whole = try Picture(decoding: file, toFit: box)
        var counts: [Int] = []
        for percent in stride(from: 0, through: 100, by: 4) {
            guard let picture = try partial(percent, of: file, toFit: box) else { continue }
            let count = rowsPainted(in: picture.bitmap)
            let edge = count * whole.bitmap.size.width
            #expect(picture.info == whole.info)
            #expect(picture.bitmap.size == whole.bitmap.size)
            #expect(picture.bitmap.pixels[..<edge] == whole.bitmap.pixels[..<edge])
            #expect(picture.bitmap.pixels[edge...].allSatisfy { $0 == Picture.emptyBackdrop })
            counts.append(count)
        }
        #expect(counts == counts.sorted())
        #expect(Set(counts).count >= 4)
        #expect(counts.last == whole.bitmap.size.height)
    }

    @Test(arguments: sharpening) func passesCoverThePictureEarlyAndThenSharpenIt(recipe: String) throws {
        let file = try encoded(recipe)
        let whole = try Picture(decoding: file, toFit: nil).bitmap
        let stages = try [35, 60, 90, 100].map { try #require(try partial($0, of: file)).bitmap }
        let likeness = stages.map { $0.decibels(against: whole) }
        #expect(rowsPainted(in: stages[0]) == 72)
        #expect(likeness == likeness.sorted())
        #expect(Set(likeness).count == 4)
        #expect(stages[3] == whole)
    }

    @Test(arguments: fillingIn + sharpening + ["gif ( +clone -negate )", "webp ( +clone -negate )"])
    func noCutIsUnsafeOrShowsAnythingButThePictureAndTheBackdrop(recipe: String) throws {
        let file = try encoded(recipe)
        // Every length in the headers, and a prime's steps after them.
        for count in Array(0..<400) + stride(from: 400, to: file.count, by: file.count / 97) {
            let picture = try Picture(partOf: Array(file.prefix(count)), byteCount: nil, toFit: PixelSize(12, 9))
            let strays = picture?.bitmap.pixels.filter { !$0.isGreen && $0 != Picture.emptyBackdrop } ?? []
            #expect(strays == [], "after \(count) bytes")
        }
    }

    @Test(arguments: ["0: 0 0 0 0; 0: 1 63 0 0; 1: 0 0 0 0; 2: 0 0 0 0; 1: 1 63 0 0; 2: 1 63 0 0;", "0; 1; 2;"])
    func brightnessWithoutItsColoursIsNotShown(passes: String) throws {
        let input = try encoder.workspace.write("in.jpg", encoded("jpg"))
        let script = try encoder.workspace.write("passes.txt", lines: [passes])
        let output = encoder.workspace.path("passes.jpg")
        try encoder.workspace.run(["jpegtran", "-scans", script, "-outfile", output, input])
        let file = try Files.read(output)
        let shown = try (1...100).compactMap { try partial($0, of: file, toFit: PixelSize(12, 9)) }
        #expect(try partial(30, of: file) == nil)
        #expect(shown.count > 3)
        #expect(shown.flatMap(\.bitmap.pixels).allSatisfy { $0.isGreen || $0 == Picture.emptyBackdrop })
    }

    @Test func theDraftShowsWhereRowsHaveNotArrived() throws {
        let draft = Bitmap(size: PixelSize(8, 6), filledWith: Self.red)
        let bitmap = try #require(try partial(50, of: encoded("png"), over: draft)).bitmap
        #expect(bitmap[0, 0] == Self.photo[0, 0])
        #expect(bitmap[0, 71] == Self.red)
    }

    @Test func aDraftOfAnotherShapeIsNotStretched() throws {
        let draft = Bitmap(size: PixelSize(8, 8), filledWith: Self.red)
        let bitmap = try #require(try partial(50, of: encoded("png"), over: draft)).bitmap
        #expect(bitmap[11, 71] == Picture.emptyBackdrop)
        #expect(bitmap[12, 71] == Self.red)
    }

    @Test(arguments: sharpening) func earlyPassesDoNotReplaceASharperDraft(recipe: String) throws {
        let file = try encoded(recipe)
        let draft = Bitmap(size: PixelSize(32, 24), filledWith: Self.red)
        #expect(try partial(20, of: file, over: draft)?.bitmap == Bitmap(size: Self.size, filledWith: Self.red))
        #expect(try partial(95, of: file, over: draft)?.bitmap[0, 0].isGreen == true)
    }

    /// The thumbnail is blue in the quarter that is stored last on the right, and red elsewhere.
    @Test(arguments: 1...8) func aCamerasThumbnailIsTheBackdropAndBothAreTurnedUpright(tag: Int) throws {
        let blue = Pixel(20, 20, 200, 255)
        let thumbnail = Bitmap(size: PixelSize(32, 24)) { x, y in x >= 16 && y >= 12 ? blue : Self.red }
        let file = CameraFile.adding(orientation: tag, thumbnail: try thumbnail.jpeg(), to: try encoded("jpg"))
        let upright = try #require(try partial(60, of: file, toFit: PixelSize(96, 96))).bitmap
        let orientation = try #require(Orientation(rawValue: tag))
        let stored = orientation.undone.turned(upright)
        #expect(orientation.turned(stored) == upright)
        #expect(stored[48, 0].isGreen)
        #expect(stored[0, 71].isNear(Self.red, within: 20))
        #expect(stored[95, 71].isNear(blue, within: 20))
    }

    @Test(arguments: ["png", "gif", "webp"]) func whatIsTransparentDoesNotShowTheBackdrop(recipe: String) throws {
        var holed = Self.photo
        for index in 0..<96 * 8 { holed.pixels[index].w = 0 }
        let file = try encoder.encoded(recipe, from: holed)
        let bitmap = try #require(try partial(75, of: file)).bitmap
        #expect(bitmap[5, 2].w == 0)
        #expect(bitmap[5, 71] == Picture.emptyBackdrop)
    }

    @Test func aWebPWhoseOrientationIsStillToComeWaits() throws {
        let source = try encoder.workspace.write("in.jpg", CameraFile.adding(orientation: 6, to: encoded("jpg")))
        try encoder.workspace.run(["convert", source, encoder.workspace.path("turned.webp")])
        #expect(try partial(80, of: Files.read(encoder.workspace.path("turned.webp"))) == nil)
    }

    @Test func aPartialDecodeGivesWayToOneThatWaitsForMemory() throws {
        let file = try encoded("png")
        let hasHadMemory = Locked(false)
        #expect(throws: CancellationError.self) {
            try Picture(partOf: file, byteCount: nil, toFit: Self.size) {
                Thread.start("waiter") {
                    try? MemoryBudget.decodes.take(112_000_000) {}
                    MemoryBudget.decodes.giveBack(112_000_000)
                    hasHadMemory.withLock { $0 = true }
                }
                try waitUntil("the other waits") { MemoryBudget.decodes.isWaitedFor }
            }
        }
        try waitUntil("the other has had its memory") { hasHadMemory.current }
    }

    @Test func aPartialDecodeDoesNotWaitForMemory() throws {
        let file = try encoded("png")
        try MemoryBudget.decodes.take(112_000_000) {}
        defer { MemoryBudget.decodes.giveBack(112_000_000) }
        #expect(throws: CancellationError.self) { try partial(50, of: file) }
    }
}

extension Pixel {
    fileprivate var isGreen: Bool { Int(y) > Int(x) + 50 && Int(y) > Int(z) + 20 }
}
