import CZlib
import Imaging

/// A sound PNG of any size in a few kilobytes, with one bit a pixel.
enum BlackPNG {
    static func file(of size: PixelSize) -> [UInt8] {
        let signature: [UInt8] = [0x89] + "PNG\r\n\u{1A}\n".utf8
        let depthAndMethods: [UInt8] = [1, 0, 0, 0, 0]
        let header = bigEndian(size.width) + bigEndian(size.height) + depthAndMethods
        // Each row starts with a byte for its filter.
        let rows = [UInt8](repeating: 0, count: (1 + (size.width + 7) / 8) * size.height)
        return signature + chunk("IHDR", header) + chunk("IDAT", deflated(rows)) + chunk("IEND", [])
    }

    private static func chunk(_ type: String, _ data: [UInt8]) -> [UInt8] {
        let body = Array(type.utf8) + data
        return bigEndian(data.count) + body + bigEndian(Int(crc32(0, body, uInt(body.count))))
    }

    private static func deflated(_ bytes: [UInt8]) -> [UInt8] {
        var count = compressBound(uLong(bytes.count))
        var packed = [UInt8](repeating: 0, count: Int(count))
        compress2(&packed, &count, bytes, uLong(bytes.count), Z_BEST_SPEED)
        return Array(packed.prefix(Int(count)))
    }

    private static func bigEndian(_ number: Int) -> [UInt8] {
        withUnsafeBytes(of: UInt32(number).bigEndian) { Array($0) }
    }
}
