/// JPEGs as cameras write them, for the tests and the benchmarks.
package enum CameraFile {
    private enum Tag: Int {
        case orientation = 0x0112
        case thumbnailOffset = 0x0201
        case thumbnailLength = 0x0202
    }

    private static let startMarker: [UInt8] = [0xFF, 0xD8]
    private static let exifMarker: [UInt8] = [0xFF, 0xE1]
    private static let exifName: [UInt8] = Array("Exif\0\0".utf8)
    /// Says that numbers are big-endian. Offsets are counted from here.
    private static let tiffSignature: [UInt8] = Array("MM\0*".utf8)
    /// TIFF's type for a number of 32 bits.
    private static let longType: Int = 4

    // A directory is a count of 2 bytes, entries of 12 bytes, and the next directory's offset in 4.
    private static let firstDirectoryOffset: Int = 8
    private static let secondDirectoryOffset: Int = firstDirectoryOffset + 2 + 12 + 4
    private static let thumbnailOffset: Int = secondDirectoryOffset + 2 + 2 * 12 + 4
    private static let noNextDirectory: Int = 0

    /// Puts an EXIF block after the start marker.
    package static func adding(orientation: Int = 1, thumbnail: [UInt8] = [], to jpeg: [UInt8]) -> [UInt8] {
        var exif = exifName + tiffSignature + long(firstDirectoryOffset)
        exif += directory(
            [entry(.orientation, orientation)], next: thumbnail.isEmpty ? noNextDirectory : secondDirectoryOffset)
        exif += directory(
            [entry(.thumbnailOffset, thumbnailOffset), entry(.thumbnailLength, thumbnail.count)], next: noNextDirectory)
        exif += thumbnail

        var file = startMarker + exifMarker
        file += short(2 + exif.count)  // A segment's length counts its own two bytes.
        file += exif
        file += jpeg.dropFirst(startMarker.count)
        return file
    }

    private static func directory(_ entries: [[UInt8]], next: Int) -> [UInt8] {
        short(entries.count) + entries.joined() + long(next)
    }

    private static func entry(_ tag: Tag, _ value: Int) -> [UInt8] {
        let valueCount = 1
        return short(tag.rawValue) + short(longType) + long(valueCount) + long(value)
    }

    private static func short(_ value: Int) -> [UInt8] {
        withUnsafeBytes(of: UInt16(truncatingIfNeeded: value).bigEndian, Array.init)
    }

    private static func long(_ value: Int) -> [UInt8] {
        withUnsafeBytes(of: UInt32(truncatingIfNeeded: value).bigEndian, Array.init)
    }
}
