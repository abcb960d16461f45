import CZlib
import Harness
import Imaging
import Platform
import Testing

@testable import Fixtures

struct ColourTests {
    func flat(_ red: UInt8, _ green: UInt8, _ blue: UInt8) -> Bitmap {
        Bitmap(size: PixelSize(64, 64), filledWith: Pixel(red, green, blue, 255))
    }

    func colour(of bytes: [UInt8]) throws -> Pixel {
        try Picture(decoding: bytes, toFit: nil).bitmap[30, 30]
    }

    /// With this chunk in the place of the one that says sRGB.
    func png(of bitmap: Bitmap, chunk name: String, _ data: [UInt8]) throws -> [UInt8] {
        let body = Array(name.utf8) + data
        var bytes = try bitmap.png()
        try #require(bytes.has("sRGB", at: 37))
        bytes[33..<46] = (word(data.count) + body + word(Int(crc32(0, body, UInt32(body.count)))))[...]
        return bytes
    }

    func word(_ number: Int) -> [UInt8] {
        withUnsafeBytes(of: UInt32(number).bigEndian, Array.init)
    }

    @Test(arguments: [(100_000, 188), (45_455, 128)] as [(Int, UInt8)])
    func aPNGsGammaIsApplied(gamma: Int, grey: UInt8) throws {
        let bytes = try png(of: flat(128, 128, 128), chunk: "gAMA", word(gamma))
        #expect(try colour(of: bytes).isNear(Pixel(grey, grey, grey, 255), within: 1))
    }

    @Test func aPNGsChromaticitiesAreApplied() throws {
        let redAndBlueSwapped = [31270, 32900, 15000, 6000, 30000, 60000, 64000, 33000]
        let bytes = try png(of: flat(200, 0, 0), chunk: "cHRM", redAndBlueSwapped.flatMap(word))
        #expect(try colour(of: bytes).isNear(Pixel(0, 0, 200, 255), within: 4))
    }

    /// sRGB's red is (234, 51, 35) in Display P3, and PQ's 40% is 32 nits.
    @Test(arguments: [
        (12, 13, Pixel(234, 51, 35, 255), Pixel(255, 0, 0, 255)),
        (1, 8, Pixel(128, 128, 128, 255), Pixel(188, 188, 188, 255)),
        (9, 16, Pixel(102, 102, 102, 255), Pixel(111, 111, 111, 255)),
        (1, 1, Pixel(60, 120, 180, 255), Pixel(60, 120, 180, 255)),
    ])
    func codePointsAreApplied(primaries: Int, transfer: Int, stored: Pixel, shown: Pixel) throws {
        let bitmap = flat(stored.x, stored.y, stored.z)
        let png = try png(of: bitmap, chunk: "cICP", [UInt8(primaries), UInt8(transfer), 0, 1])
        #expect(try colour(of: png).isNear(shown, within: 6))

        var avif = try Workspace().encode(bitmap, as: "avif -A -q 100 --matrix_coefficients=6")
        let box = try #require(avif.indices.first { avif.has("nclx", at: $0) })
        avif[box + 4..<box + 8] = [0, UInt8(primaries), 0, UInt8(transfer)]
        #expect(try colour(of: avif).isNear(shown, within: 12))
    }

    @Test func levelsStretchesAMaskAndPassesOverWhatIsTransparent() {
        let values = [Pixel(1, 1, 1, 255), Pixel(2, 2, 2, 255), Pixel(4, 4, 4, 255), Pixel(200, 200, 200, 0)]
        var mask = Bitmap(size: PixelSize(4, 1)) { x, _ in values[x] }
        Filter.levels.apply(to: &mask)
        #expect(mask.pixels.prefix(3).map(\.x) == [0, 85, 255])
        #expect(mask.pixels.map(\.w) == [255, 255, 255, 0])
    }

    @Test func levelsLeavesAFlatPictureAlone() {
        var bitmap = flat(9, 9, 9)
        Filter.levels.apply(to: &bitmap)
        #expect(bitmap == flat(9, 9, 9))
    }

    @Test(arguments: [
        "png -define png:bit-depth=16", "png -define png:bit-depth=16 -interlace PNG", "tif",
        "tif -depth 32 -define quantum:format=floating-point -compress Zip",
    ])
    func levelsFindsWhatLiesBelowEightBits(recipe: String) throws {
        let workspace = try Workspace()
        let samples: [UInt8] = [0, 10, 0, 20, 0, 40]
        let source = try workspace.write("depth.pgm", Array("P5 3 1 65535\n".utf8) + samples)
        let path = try workspace.convert("\(source) \(recipe.dropFirst(3))", to: "depth.\(recipe.prefix(3))")
        let bytes = try Files.read(path)
        #expect(try Picture(decoding: bytes, toFit: nil).bitmap.pixels.map(\.x) == [0, 0, 0])
        #expect(try Picture(decoding: bytes, toFit: nil, for: .levels).bitmap.pixels.map(\.x) == [0, 85, 255])
    }
}
