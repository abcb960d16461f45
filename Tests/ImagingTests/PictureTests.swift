import CLcms
import Demo
import Harness
import Imaging
import Platform
import Testing

@testable import Fixtures

/// The files are made by other people's encoders.
struct PictureTests {
    let workspace: Workspace

    init() throws {
        workspace = try Workspace()
    }

    func encoded(_ recipe: String, from bitmap: Bitmap = FourCorners.original) throws -> [UInt8] {
        try workspace.encode(bitmap, as: recipe)
    }

    func expectOriginal(_ picture: Picture) {
        let bitmap = picture.bitmap
        let left = bitmap.size.width / 4
        let right = bitmap.size.width * 3 / 4
        let top = bitmap.size.height / 4
        let bottom = bitmap.size.height * 3 / 4
        let corners = [bitmap[left, top], bitmap[right, top], bitmap[left, bottom], bitmap[right, bottom]]
        #expect(bitmap.size.width == 2 * bitmap.size.height)
        for (found, original) in zip(corners, FourCorners.corners) {
            #expect(found.isNear(original, within: 14))
        }
    }

    func reasonForRefusing(_ bytes: some Sequence<UInt8>) -> String {
        failure { try Picture(decoding: Array(bytes), toFit: nil) }
    }

    @Test(arguments: [
        "jpg", "jpg -interlace Plane", "jpg -colorspace CMYK",
        "png -interlace PNG", "png -define png:format=png48", "png -type Palette",
        "gif", "gif -interlace GIF", "gif ( +clone -negate )",
        "webp", "webp -define webp:lossless=true",
        "avif -A", "heic",
        "tif", "tif -compress LZW", "tif -compress JPEG", "tif -compress Zip -define tiff:tile-geometry=48x48",
        "tif -depth 16", "tif -depth 16 -interlace Plane", "tif -depth 16 -define tiff:tile-geometry=48x48",
        "tif -depth 32 -define quantum:format=floating-point -compress Zip", "tif -colorspace CMYK",
        "tif -type Palette",
        "tif -define tiff:endian=msb -depth 16",
        "bmp", "bmp -type TrueColor -define bmp:format=bmp3", "bmp -type Palette -compress None",
        "bmp -type Palette -compress RLE", "bmp -define bmp:subtype=RGB565", "bmp -alpha off -define bmp:format=bmp2",
    ])
    func eachFormatDecodesAndHalfOfOneFails(recipe: String) throws {
        let bytes = try encoded(recipe)
        expectOriginal(try Picture(decoding: bytes, toFit: nil))
        expectOriginal(try Picture(decoding: bytes, toFit: PixelSize(32, 32)))
        let start = bytes.prefix(bytes.count * 2 / 5)
        #expect(reasonForRefusing(start).contains("cut off"))
    }

    @Test(arguments: ["png", "gif", "webp", "avif -A", "tif", "tif -depth 16", "bmp"]) func transparencyIsKept(
        recipe: String
    ) throws {
        var holed = FourCorners.original
        for y in 0..<16 {
            for x in 0..<holed.size.width { holed[x, y].w = 0 }
        }
        let bitmap = try Picture(decoding: encoded(recipe, from: holed), toFit: nil).bitmap
        #expect(bitmap[5, 5].w < 8)
        #expect(bitmap[5, 50].w > 247)
    }

    @Test(arguments: [
        (2, "-flop"), (3, "-rotate 180"), (4, "-flip"), (5, "-transpose"), (6, "-rotate 270"), (7, "-transverse"),
        (8, "-rotate 90"),
    ])
    func orientationIsApplied(tag: Int, storing: String) throws {
        let bytes = CameraFile.adding(orientation: tag, to: try encoded("jpg " + storing))
        let picture = try Picture(decoding: bytes, toFit: PixelSize(64, 64))
        expectOriginal(picture)
        #expect(picture.info.size == PixelSize(128, 64))
    }

    @Test func aBMPThatForgetsItsPaletteInTheOffsetOfItsPixelsIsRead() throws {
        var bytes = try encoded("bmp -type Palette -compress None -define bmp:format=bmp3")
        bytes[10...11] = [54, 0]
        expectOriginal(try Picture(decoding: bytes, toFit: nil))
    }

    @Test(arguments: ["8", "16"]) func aTIFFIsTurnedUpright(depth: String) throws {
        expectOriginal(try Picture(decoding: encoded("tif -rotate 270 -orient RightTop -depth " + depth), toFit: nil))
    }

    @Test(arguments: [
        ("<svg xmlns='x'/>", "SVG is not supported"), ("<?xml?><!-- a --><svg/>", "SVG is not supported"),
        ("8BPS\0abcd", "Photoshop is not supported"), ("<!doctype html>", "an HTML page, not a picture"),
        ("<Error/>", "XML, not a picture"), (" {}", "JSON, not a picture"), ("", "empty, not a picture"),
        ("hello", "not a picture"),
    ])
    func whatIsNoPictureIsNamed(text: String, reason: String) {
        #expect(reasonForRefusing(text.utf8) == reason)
    }

    @Test(arguments: ["png", "webp"]) func orientationIsAppliedInOtherFormatsToo(ending: String) throws {
        let jpeg = CameraFile.adding(orientation: 6, to: try encoded("jpg -rotate 270"))
        let source = try workspace.write("turned.jpg", jpeg)
        let converted = workspace.path("turned." + ending)
        try workspace.run(["convert", source, converted])
        expectOriginal(try Picture(decoding: Files.read(converted), toFit: nil))
    }

    @Test(arguments: ["jpg", "png", "webp", "tif", "bmp"]) func aColourProfileIsApplied(ending: String) throws {
        // sRGB's primaries, with red and blue changing places.
        var white = cmsCIExyY(x: 0.3127, y: 0.329, Y: 1)
        var primaries = cmsCIExyYTRIPLE(
            Red: cmsCIExyY(x: 0.15, y: 0.06, Y: 1), Green: cmsCIExyY(x: 0.3, y: 0.6, Y: 1),
            Blue: cmsCIExyY(x: 0.64, y: 0.33, Y: 1))
        let curves = Array(repeating: cmsBuildGamma(nil, 2.2), count: 3)
        let profilePath = workspace.path("swapped.icc")
        cmsSaveProfileToFile(cmsCreateRGBProfile(&white, &primaries, curves), profilePath)

        var swapped = FourCorners.original
        swapped.pixels = swapped.pixels.map { Pixel($0.z, $0.y, $0.x, $0.w) }
        let bytes = try encoded("\(ending) -profile \(profilePath)", from: swapped)
        expectOriginal(try Picture(decoding: bytes, toFit: nil))
    }

    @Test func aHugePictureIsRefusedByItsHeader() throws {
        var bytes = try encoded("gif")
        let widthAndHeight = 6...9
        bytes[widthAndHeight] = [0xFF, 0xFF, 0xFF, 0xFF]
        #expect(reasonForRefusing(bytes).contains("limit of 250 megapixels"))
    }
}
