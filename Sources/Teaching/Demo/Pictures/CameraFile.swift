/// JPEGs as cameras write them, for the tests and the benchmarks.
package enum CameraFile {
    /// Puts an EXIF block after the start marker.
    package static func adding(orientation: Int = 1, thumbnail: [UInt8] = [], to jpeg: [UInt8]) -> [UInt8] {
        func bytes(_ value: Int, _ size: Int) -> [UInt8] {
            (0..<size).reversed().map { UInt8(truncatingIfNeeded: value >> ($0 * 8)) }
        }
        func entry(_ tag: Int, _ value: Int) -> [UInt8] { bytes(tag, 2) + bytes(4, 2) + bytes(1, 4) + bytes(value, 4) }
        let first = [bytes(1, 2), entry(0x0112, orientation), bytes(thumbnail.isEmpty ? 0 : 26, 4)]
        let second = [bytes(2, 2), entry(0x0201, 56), entry(0x0202, thumbnail.count), bytes(0, 4), thumbnail]
        let block = Array(([Array("Exif\0\0MM\0*".utf8), bytes(8, 4)] + first + second).joined())
        return [0xFF, 0xD8, 0xFF, 0xE1] + bytes(block.count + 2, 2) + block + jpeg.dropFirst(2)
    }
}
