import Demo
import Dispatch
import Imaging
import Support
import Testing

/// When the start of a JPEG is as good as the whole.
struct EarlyStopTests {
    static let widths = [32, 64, 128, 200]
    /// Another photo for each width. They are painted side by side, since each takes seconds in a debug build.
    static let photoForWidth: [Int: Bitmap] = {
        let photos = Locked<[Int: Bitmap]>([:])
        DispatchQueue.concurrentPerform(iterations: widths.count) { index in
            let width = widths[index]
            let photo = LargePhoto.paint(width)
            photos.withLock { $0[width] = photo }
        }
        return photos.current
    }()
    static let cameraPhoto = Landscape(1).bitmap()

    @Test(arguments: widths)
    func theFirstPassesAreAsGoodAsTheWhole(width: Int) throws {
        let bytes = try #require(Self.photoForWidth[width]).jpeg(progressive: true)
        let box = PixelSize(width, width)
        var outline = JPEGOutline()
        var arrived: [UInt8] = []
        while outline.shortcut(toFit: box) == nil, arrived.count < bytes.count {
            arrived = Array(bytes.prefix(arrived.count + 997))
            outline.read(arrived)
        }
        let early = try #require(try Picture(startOf: arrived, outline: outline, byteCount: nil, toFit: box)).bitmap
        let whole = try Picture(decoding: bytes, toFit: nil).bitmap
        let allowedBytes = width <= 64 ? bytes.count / 5 : bytes.count / 2
        #expect(arrived.count < allowedBytes)
        #expect(early.decibels(against: whole.resized(to: early.size)) >= 35)
    }

    /// The picture from the start of a 640×480 photo that is to be turned upright, and has a thumbnail.
    func earlyPicture(thumbnail size: PixelSize, boxWidth: Int) throws -> Picture? {
        let bytes = try CameraFile.adding(
            orientation: 6, thumbnail: Bitmap(size: size).jpeg(), to: Self.cameraPhoto.jpeg())
        var outline = JPEGOutline()
        outline.read(bytes)
        return try Picture(startOf: bytes, outline: outline, byteCount: nil, toFit: PixelSize(boxWidth, boxWidth))
    }

    @Test func anEmbeddedThumbnailStandsInForThePicture() throws {
        let picture = try #require(try earlyPicture(thumbnail: PixelSize(160, 120), boxWidth: 64))
        #expect(picture.info.size == PixelSize(480, 640))
        #expect(picture.bitmap.size == PixelSize(48, 64))
    }

    @Test func anEmbeddedThumbnailThatIsTooSmallIsNotUsed() throws {
        #expect(try earlyPicture(thumbnail: PixelSize(160, 120), boxWidth: 300) == nil)
    }

    @Test func anEmbeddedThumbnailOfAnotherShapeIsNotUsed() throws {
        #expect(try earlyPicture(thumbnail: PixelSize(160, 106), boxWidth: 64) == nil)
    }
}
