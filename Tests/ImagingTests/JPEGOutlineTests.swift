import Demo
import Imaging
import Testing

@testable import Fixtures

struct JPEGOutlineTests {
    static let photo = FourCorners.original.resized(to: PixelSize(640, 320))
    let smallBox = PixelSize(16, 16)

    func outline(of bytes: [UInt8]) -> JPEGOutline {
        var outline = JPEGOutline()
        outline.read(bytes)
        return outline
    }

    /// The thumbnail is all red, so that it shows when it is used.
    func cameraFile(thumbnailSize: PixelSize, orientation: Int = 1) throws -> [UInt8] {
        let thumbnail = try Bitmap(size: thumbnailSize, filledWith: Pixel(255, 0, 0, 255)).jpeg()
        return CameraFile.adding(orientation: orientation, thumbnail: thumbnail, to: try Self.photo.jpeg())
    }

    @Test func aBaselineFileHasNoShortcut() throws {
        #expect(outline(of: try Self.photo.jpeg()).shortcut(toFit: smallBox) == nil)
    }

    @Test func theFirstPassesAreEnoughOnlyForASmallPicture() throws {
        let bytes = try Self.photo.jpeg(progressive: true)
        let start = Array(bytes.prefix(bytes.count * 3 / 4))
        let early = try #require(
            try Picture(startOf: start, outline: outline(of: start), byteCount: 9, toFit: smallBox))
        let whole = try Picture(decoding: bytes, toFit: smallBox)
        #expect(early.bitmap.decibels(against: whole.bitmap) > 35)
        #expect(early.info.size == PixelSize(640, 320))
        #expect(early.info.byteCount == 9)
        #expect(outline(of: bytes).shortcut(toFit: PixelSize(320, 320)) == nil)
    }

    @Test func aPassCountsAsSoonAsTheMarkerAfterItArrivesByteByByte() throws {
        let bytes = try Self.photo.jpeg(progressive: true)
        var trickled = JPEGOutline()
        var arrived: [UInt8] = []
        for byte in bytes where trickled.shortcut(toFit: smallBox) == nil {
            arrived.append(byte)
            trickled.read(arrived)
        }
        #expect(trickled.shortcut(toFit: smallBox) == .passes(end: arrived.count - 2))
        #expect(trickled.shortcut(toFit: smallBox) == outline(of: bytes).shortcut(toFit: smallBox))
    }

    @Test func aCamerasThumbnailStandsInAndIsTurnedLikeThePicture() throws {
        let bytes = try cameraFile(thumbnailSize: PixelSize(64, 32), orientation: 6)
        let early = try #require(
            try Picture(startOf: bytes, outline: outline(of: bytes), byteCount: nil, toFit: smallBox))
        #expect(early.bitmap.size == PixelSize(8, 16))
        #expect(early.bitmap[0, 0].isNear(Pixel(255, 0, 0, 255)))
        #expect(early.info.size == PixelSize(320, 640))
    }

    @Test func aThumbnailIsNeverEnlarged() throws {
        let bytes = try cameraFile(thumbnailSize: PixelSize(64, 32))
        #expect(outline(of: bytes).shortcut(toFit: PixelSize(64, 64)) != nil)
        #expect(outline(of: bytes).shortcut(toFit: PixelSize(65, 65)) == nil)
    }

    @Test func aThumbnailOfAnotherShapeIsNotUsed() throws {
        let bytes = try cameraFile(thumbnailSize: PixelSize(64, 48))
        #expect(outline(of: bytes).shortcut(toFit: smallBox) == nil)
    }

    @Test func whatDoesNotStartAsAJPEGHasNoShortcut() throws {
        let bytes = try Self.photo.jpeg(progressive: true)
        #expect(outline(of: Array(bytes.dropFirst(2))).shortcut(toFit: smallBox) == nil)
    }
}
