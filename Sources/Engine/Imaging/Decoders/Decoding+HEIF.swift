import CCodecs
import Platform
import Support

// A HEIF file is a row of boxes, each with its length and then a name of four letters.
extension Decoding {
    private static let boxNameOffset: Int = 4
    private static let boxHeaderLength: Int = 8
    /// In place of a length, this says that one of eight bytes follows the name.
    private static let longBoxSign: Int = 1
    /// The boxes that describe a picture come before its pixels, well within this.
    private static let descriptionLength: Int = 65_536
    /// For loading libheif and its decoders. If that failed, it would seem not to be installed.
    private static let libraryMemory: Int = 40_000_000

    func runHEIF(on bytes: [UInt8]) throws {
        decoderTurnsPicture = Self.hasRotationOrMirrorBox(bytes)
        if !isPartial { try checkBoxesAreWhole(in: bytes) }
        try MemoryCap.require(Self.libraryMemory, to: format.task)
        try run(codec_decode_heif, on: bytes)
    }

    /// libheif applies these boxes itself, and EXIF then only repeats them.
    private static func hasRotationOrMirrorBox(_ bytes: [UInt8]) -> Bool {
        let start = bytes.prefix(descriptionLength)
        return start.indices.contains { start.has("irot", at: $0) || start.has("imir", at: $0) }
    }

    /// libheif reads on as long as the first frame is there, or fails in words that name no cause.
    private func checkBoxesAreWhole(in bytes: [UInt8]) throws {
        var offset = 0
        while let length = Self.lengthOfBox(at: offset, in: bytes), length >= Self.boxHeaderLength {
            guard length <= bytes.count - offset else {
                let name = offset + Self.boxNameOffset
                let isNeeded = bytes.has("mdat", at: name) || bytes.has("meta", at: name)
                if isNeeded { throw format.cutOff }
                return
            }
            offset += length
        }
    }

    private static func lengthOfBox(at offset: Int, in bytes: [UInt8]) -> Int? {
        let length = bytes.integer(at: offset, size: 4)
        guard length == longBoxSign else { return length }
        return bytes.integer(at: offset + boxHeaderLength, size: 8)
    }
}
