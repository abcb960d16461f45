import CCodecs
import Foundation
import Support

extension Bitmap {
    /// Returns bytes to `free`, or nil.
    private typealias Encoder = (_ pixels: UnsafePointer<UInt8>, _ count: inout Int) -> UnsafeMutablePointer<UInt8>?

    /// JPEG has no transparency, so that shows white.
    package func jpeg(quality: Int = 90, progressive: Bool = false) throws -> [UInt8] {
        let white: UInt8 = 255
        var opaque = self
        opaque.flatten { _, _ in white }
        return try opaque.encoded { pixels, count in
            codec_encode_jpeg(pixels, Int32(size.width), Int32(size.height), Int32(quality), progressive, &count)
        }
    }

    package func png(quickly: Bool = false) throws -> [UInt8] {
        try encoded { pixels, count in
            codec_encode_png(pixels, Int32(size.width), Int32(size.height), quickly, &count)
        }
    }

    private func encoded(by encode: Encoder) throws -> [UInt8] {
        var file: UnsafeMutablePointer<UInt8>?
        var count = 0
        withBytes { pixels in
            file = encode(pixels, &count)
        }
        guard let file else { throw Failure("a picture of \(size) cannot be encoded in this format") }
        defer { free(file) }
        return Array(UnsafeBufferPointer(start: file, count: count))
    }
}
