import Demo
import Imaging
import Support

/// The outline that says when the start of a JPEG is enough, and the decoding of that start.
enum JPEGFuzzing {
    static let box: PixelSize = PixelSize(4, 4)
    /// A prime, so that the cuts fall at no regular place in the file.
    private static let pieceCount: Int = 37
    /// Giving up early keeps a header that claims 200 megapixels from taking all the time.
    private static let checkpointLimit: Int = 200

    static func seeds() throws -> [[UInt8]] {
        let picture = Bitmap(size: PixelSize(96, 64)) { x, y in Pixel(UInt8(x), UInt8(y), 9, 255) }
        let thumbnail = Bitmap(size: PixelSize(12, 8))
        let progressive = try picture.jpeg(progressive: true)
        let fromCamera = try CameraFile.adding(orientation: 6, thumbnail: thumbnail.jpeg(), to: picture.jpeg())
        return [progressive, fromCamera]
    }

    static func check(_ bytes: [UInt8]) throws {
        var outline = JPEGOutline()
        outline.read(bytes)
        try require(
            outline.shortcut(toFit: box) == outlineReadInPieces(bytes).shortcut(toFit: box),
            "where reads split the file makes no difference")

        let checkpoints = Locked(0)
        _ = try? Picture(startOf: bytes, outline: outline, byteCount: nil, toFit: box) {
            checkpoints.withLock { $0 += 1 }
            if checkpoints.current > checkpointLimit { throw CancellationError() }
        }
    }

    private static func outlineReadInPieces(_ bytes: [UInt8]) -> JPEGOutline {
        var outline = JPEGOutline()
        let pieceSize = 1 + bytes.count / pieceCount
        for count in stride(from: 0, to: bytes.count, by: pieceSize) {
            outline.read(Array(bytes.prefix(count)))
        }
        outline.read(bytes)
        return outline
    }
}
