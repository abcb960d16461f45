import Foundation
import Imaging
import Support

/// The decoding of a file that is still arriving, in every format that has one.
enum PartialFuzzing {
    static let box: PixelSize = PixelSize(8, 8)
    /// Giving up early keeps a header that claims 200 megapixels from taking all the time.
    private static let checkpointLimit: Int = 400
    /// In base64, from ImageMagick, since inview cannot write them: an interlaced PNG and GIF, a lossy and a lossless WebP.
    private static let foreignSeeds: [String] = [
        """
        iVBORw0KGgoAAAANSUhEUgAAAAYAAAAoAQMAAAGQoynbAAAABlBMVEXAAD09AMABGTN0AAAAPUlEQVQI12NgAIMGIERlOTAcAEJk0ACFMJAA\
        lE9geACGyEABLNcAlFUAkgugKjDVMTBEANVMAcIahj+oEAAwxBy9IVx7pAAAAABJRU5ErkJggg==
        """,
        """
        R0lGODlhBgAoAPEAAMAAPT0AwP///wAAACH5BAAAAAAAIf8LSW1hZ2VNYWdpY2sNZ2FtbWE9MC40NTQ1NQAsAAAAAAYAKABAAiKEjxkQve9a\
        mo/BiNfc/MiqQVZGYt2JpozFeoa4XuVM13YBADs=
        """,
        """
        UklGRoQAAABXRUJQVlA4IHgAAABwBACdASoQAEAAPyl8s1Oyp6Sit/qoAlAlCWxqw0YWIfub4C6MBUYewJMGYAD+5FjirAq94PNC965/8EDy\
        ggk+JQUYxMUV+5CQ4t9GVz0U+xyQyEukabtWWlUDiBAjm5CaxeLIB0uNjAAuxrdf2Z03zcdJAQaAAAA=
        """,
        """
        UklGRjgAAABXRUJQVlA4TCwAAAAvBcAJAA8Q7xl8H/D8hwM1AYAmcFJAZ5d2sP7FyBDR//hh+7/L2dzZcQFBDA==
        """,
    ]

    static func seeds() throws -> [[UInt8]] {
        let png = try Bitmap(size: PixelSize(8, 24)) { x, y in Pixel(UInt8(x), UInt8(y), 9, 128) }.png()
        let foreign = foreignSeeds.compactMap { Data(base64Encoded: $0) }.map(Array.init)
        return try JPEGFuzzing.seeds() + [png] + foreign
    }

    static func check(_ bytes: [UInt8]) throws {
        let draft = Bitmap(size: PixelSize(2, 1))
        for count in [bytes.count * 2 / 3, bytes.count] {
            let checkpoints = Locked(0)
            let picture = try? Picture(partOf: Array(bytes.prefix(count)), byteCount: nil, toFit: box, over: draft) {
                checkpoints.withLock { $0 += 1 }
                if checkpoints.current > checkpointLimit { throw CancellationError() }
            }
            guard let bitmap = picture?.bitmap else { continue }
            try require(bitmap.size.area > 0 && bitmap.size.fits(in: box), "a partial picture fits its box")
            try require(bitmap.pixels.count == bitmap.size.area, "a partial picture has all its pixels")
        }
    }
}
