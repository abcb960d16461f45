import CCodecs
import Foundation
import Support

extension Bitmap {
    /// JPEG has no transparency, so that shows white.
    package func jpeg(quality: Int = 90, progressive: Bool = false) throws -> [UInt8] {
        var opaque = self
        opaque.flatten { _, _ in 255 }
        return try opaque.encoded { codec_encode_jpeg($0, $1, $2, Int32(quality), progressive, &$3) }
    }

    package func png(quickly: Bool = false) throws -> [UInt8] {
        try encoded { codec_encode_png($0, $1, $2, quickly, &$3) }
    }

    private func encoded(by encode: (UnsafePointer<UInt8>, Int32, Int32, inout Int) -> UnsafeMutablePointer<UInt8>?)
        throws -> [UInt8]
    {
        var count = 0
        guard case let bytes?? = withBytes({ encode($0, Int32(size.width), Int32(size.height), &count) }) else {
            throw Failure("a picture of \(size) cannot be encoded in this format")
        }
        defer { free(bytes) }
        return Array(UnsafeBufferPointer(start: bytes, count: count))
    }
}
