import Demo
import Harness
import Imaging
import Support
import Testing

@testable import Fixtures

struct RegionTests {
    /// No two places look alike, and its sides are no multiple of any block.
    static let original = Bitmap(size: PixelSize(203, 301)) { x, y in
        Pixel(UInt8(x), UInt8(y % 256), (x / 9 + y / 7).isMultiple(of: 2) ? 40 : 200, 255)
    }
    static let recipes = [
        "jpg -sampling-factor 2x2", "jpg -interlace Plane", "jpg -colorspace CMYK", "png", "png -interlace PNG", "gif",
        "webp", "webp -define webp:lossless=true", "avif -A", "tif -define tiff:rows-per-strip=16",
        "tif -define tiff:tile-geometry=32x32", "tif -depth 16 -define tiff:tile-geometry=32x32",
        "tif -depth 16 -define tiff:rows-per-strip=16", "bmp", "bmp -type Palette -compress RLE",
    ]

    func cut(_ region: PixelRect, from whole: Bitmap) -> Bitmap {
        Bitmap(size: region.size) { x, y in whole[region.left + x, region.top + y] }
    }

    @Test(arguments: recipes) func aRegionHasThePixelsOfTheWholeDecode(recipe: String) throws {
        let bytes = try Workspace().encode(Self.original, as: recipe)
        let whole = try Picture(decoding: bytes, toFit: nil).bitmap
        for (left, top) in [(0, 0), (77, 151), (166, 276)] {
            let region = PixelRect(left: left, top: top, size: PixelSize(37, 25))
            let part = try Picture(decoding: bytes, toFit: PixelSize(999, 999), region: region)
            #expect(part.bitmap.decibels(against: cut(region, from: whole)) > 60, "at \(left), \(top)")
            #expect(part.info.size == Self.original.size)
        }
    }

    @Test(arguments: recipes) func aRegionIsScaledAsItIsDecoded(recipe: String) throws {
        let bytes = try Workspace().encode(Self.original, as: recipe)
        let region = PixelRect(left: 64, top: 128, size: PixelSize(128, 160))
        let expected = cut(region, from: try Picture(decoding: bytes, toFit: nil).bitmap).resized(to: PixelSize(16, 20))
        let part = try Picture(decoding: bytes, toFit: PixelSize(16, 20), region: region).bitmap
        #expect(part.size == expected.size)
        #expect(part.decibels(against: expected) > 27)
    }

    @Test(arguments: 1...8) func aRegionIsOfTheUprightPicture(orientation: Int) throws {
        let bytes = CameraFile.adding(orientation: orientation, to: try Self.original.jpeg())
        let whole = try Picture(decoding: bytes, toFit: nil).bitmap
        let region = PixelRect(left: 21, top: 130, size: PixelSize(50, 30))
        let part = try Picture(decoding: bytes, toFit: nil, region: region).bitmap
        #expect(part.size == region.size)
        #expect(part.decibels(against: cut(region, from: whole)) > 60)
    }

    @Test func whatLiesBelowTheRegionIsNotDecoded() throws {
        let bytes = try Self.original.png()
        let checkpoints = Locked(0)
        _ = try Picture(decoding: bytes, toFit: nil, region: PixelRect(size: PixelSize(10, 10))) {
            checkpoints.withLock { $0 += 1 }
        }
        #expect(checkpoints.current == 10)
    }

    @Test(arguments: ["jpg", "png", "tif", "tif -depth 16", "bmp"])
    func aDecodeCanBeStoppedOnItsWayToTheRegion(recipe: String) throws {
        let bytes = try Workspace().encode(Self.original, as: recipe)
        let region = PixelRect(left: 0, top: 290, size: PixelSize(10, 10))
        #expect(throws: CancellationError.self) {
            try Picture(decoding: bytes, toFit: nil, region: region) { throw CancellationError() }
        }
    }
}
