import CPictures
import Demo
import Harness
import Imaging
import Platform
import Support
import Testing

@testable import Fixtures

/// The files are made by other people's encoders.
struct PictureTests {
    let workspace: Workspace

    init() throws {
        workspace = try Workspace()
    }

    func encoded(_ recipe: String, from bitmap: Bitmap = FourCorners.original) throws -> [UInt8] {
        let (words, input) = (
            recipe.split(separator: " ").map(String.init), try workspace.write("in.png", bitmap.png())
        )
        let output = workspace.path("out." + words[0])
        let isHEIF = ["avif", "heic"].contains(words[0])
        try workspace.run(
            isHEIF
                ? ["heif-enc", input, "-o", output] + words.dropFirst()
                : ["convert", input] + words.dropFirst() + [output])
        return try Files.read(output)
    }

    static func looksOriginal(_ bitmap: Bitmap) -> Bool {
        let (width, height) = (bitmap.size.width, bitmap.size.height)
        return width == 2 * height
            && (0..<4).allSatisfy {
                bitmap[width / 4 + $0 % 2 * width / 2, height / 4 + $0 / 2 * height / 2].isNear(
                    FourCorners.corners[$0], within: 14)
            }
    }

    @Test(arguments: [
        "jpg", "jpg -interlace Plane", "jpg -colorspace CMYK", "png -interlace PNG", "png -define png:format=png48",
        "png -type Palette",
        "gif", "gif -interlace GIF", "gif ( +clone -negate )", "webp", "webp -define webp:lossless=true", "avif -A",
        "heic",
    ])
    func eachFormatDecodesAndHalfOfOneFails(recipe: String) throws {
        let bytes = try encoded(recipe)
        #expect(Self.looksOriginal(try Picture(decoding: bytes, toFit: nil).bitmap))
        #expect(Self.looksOriginal(try Picture(decoding: bytes, toFit: PixelSize(32, 32)).bitmap))
        #expect(
            failure { try Picture(decoding: Array(bytes.prefix(bytes.count * 2 / 5)), toFit: nil) }.contains("cut off"))
    }

    @Test(arguments: ["png", "gif", "webp", "avif -A"]) func transparencyIsKept(recipe: String) throws {
        var holed = FourCorners.original
        for index in 0..<128 * 16 { holed.pixels[index].w = 0 }
        let bitmap = try Picture(decoding: encoded(recipe, from: holed), toFit: nil).bitmap
        #expect(bitmap[5, 5].w < 8 && bitmap[5, 50].w > 247)
    }

    @Test(
        arguments: Array(
            zip(2...8, ["-flop", "-rotate 180", "-flip", "-transpose", "-rotate 270", "-transverse", "-rotate 90"])))
    func orientationIsApplied(tag: Int, storing: String) throws {
        let bytes = CameraFile.adding(orientation: tag, to: try encoded("jpg " + storing))
        let picture = try Picture(decoding: bytes, toFit: PixelSize(64, 64))
        #expect(Self.looksOriginal(picture.bitmap) && picture.info.size == PixelSize(128, 64))
    }

    @Test(arguments: [
        ("<svg xmlns='x'/>", "SVG is not supported"), ("<!doctype html>", "an HTML page"), ("II*\0abcd", "TIFF is not"),
    ])
    func whatIsNoPictureIsNamed(text: String, reason: String) {
        #expect(failure { try Picture(decoding: Array(text.utf8), toFit: nil) }.contains(reason))
    }

    @Test(arguments: ["png", "webp"]) func orientationIsAppliedInOtherFormatsToo(ending: String) throws {
        let source = try workspace.write(
            "turned.jpg", CameraFile.adding(orientation: 6, to: encoded("jpg -rotate 270")))
        try workspace.run(["convert", source, workspace.path("turned." + ending)])
        #expect(
            Self.looksOriginal(try Picture(decoding: Files.read(workspace.path("turned." + ending)), toFit: nil).bitmap)
        )
    }

    @Test(arguments: ["jpg", "png", "webp"]) func aColourProfileIsApplied(ending: String) throws {
        // sRGB's primaries, with red and blue changing places.
        var white = cmsCIExyY(x: 0.3127, y: 0.329, Y: 1)
        var primaries = cmsCIExyYTRIPLE(
            Red: cmsCIExyY(x: 0.15, y: 0.06, Y: 1), Green: cmsCIExyY(x: 0.3, y: 0.6, Y: 1),
            Blue: cmsCIExyY(x: 0.64, y: 0.33, Y: 1))
        let profile = cmsCreateRGBProfile(&white, &primaries, Array(repeating: cmsBuildGamma(nil, 2.2), count: 3))
        cmsSaveProfileToFile(profile, workspace.path("swapped.icc"))
        let swapped = Bitmap(size: FourCorners.original.size) { FourCorners.original[$0, $1][SIMD4(2, 1, 0, 3)] }
        #expect(
            Self.looksOriginal(
                try Picture(
                    decoding: encoded("\(ending) -profile \(workspace.path("swapped.icc"))", from: swapped), toFit: nil
                ).bitmap))
    }

    @Test func aHugePictureIsRefusedByItsHeader() throws {
        var bytes = try encoded("gif")
        bytes[6...9] = [0xFF, 0xFF, 0xFF, 0xFF]
        #expect(failure { try Picture(decoding: bytes, toFit: nil) }.contains("limit of 250 megapixels"))
    }

    @Test func aDecodeLargerThanTheBudgetRunsAlone() throws {
        let budget = MemoryBudget(bytes: 100)
        try budget.take(500) {}
        #expect(throws: CancellationError.self) { try budget.take(1) { throw CancellationError() } }
        budget.giveBack(500)
        try budget.take(1) { throw CancellationError() }
    }
}
