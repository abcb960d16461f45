import Imaging
import Testing

struct ExifTests {
    /// A header, and a directory whose one entry gives the orientation as 6.
    static let bigEndian: [UInt8] = [0x4D, 0x4D, 0, 42, 0, 0, 0, 8, 0, 1, 0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, 6, 0, 0]
    static let littleEndian: [UInt8] = [0x49, 0x49, 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 0x01, 3, 0, 1, 0, 0, 0, 6, 0, 0, 0]

    /// The same, with a second directory that points at a thumbnail of three bytes.
    static var withThumbnail: [UInt8] {
        var block = bigEndian
        block += [0, 0, 0, 26]
        block += [0, 2]
        block += [0x02, 0x01, 0, 4, 0, 0, 0, 1, 0, 0, 0, 52]
        block += [0x02, 0x02, 0, 4, 0, 0, 0, 1, 0, 0, 0, 3]
        block += [7, 8, 9]
        return block
    }

    @Test(arguments: [bigEndian, littleEndian, Array("Exif\0\0".utf8) + bigEndian])
    func theOrientationIsReadInEitherByteOrder(block: [UInt8]) {
        #expect(Exif(block[...]).orientation == .turnRight)
    }

    @Test func anUnknownOrientationIsUpright() {
        var block = Self.bigEndian
        block[19] = 9
        #expect(Exif(block[...]).orientation == .upright)
    }

    @Test func aBlockCutOffBeforeItsValueIsUpright() {
        for length in 0..<20 {
            #expect(Exif(Self.bigEndian.prefix(length)).orientation == .upright)
        }
    }

    @Test func theThumbnailIsFoundOnlyIfItIsWhole() {
        #expect(Exif(Self.withThumbnail[...]).thumbnail == [7, 8, 9])
        #expect(Exif(Self.withThumbnail.dropLast()).thumbnail == nil)
        #expect(Exif(Self.bigEndian[...]).thumbnail == nil)
    }
}
