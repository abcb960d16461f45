import Support

/// The two things that matter here in a picture's EXIF block. Anything malformed counts as absent.
///
/// The block is a small TIFF file. Its header points at a directory: a count, that many entries, and the offset of the
/// next directory. An entry is a tag, a type, a count and a value.
package struct Exif {
    private enum Tag: Int {
        case orientation = 0x0112
        case thumbnailOffset = 0x0201
        case thumbnailLength = 0x0202
    }

    private enum Entry {
        static let length: Int = 12
        static let typeOffset: Int = 2
        static let valueOffset: Int = 8
        /// The type of a number of two bytes.
        static let shortType: Int = 3
    }

    /// What comes before the block in a JPEG, followed by one byte of padding.
    static let signature: String = "Exif\0"
    private static let firstDirectoryPointer: Int = 4
    private static let entryCountLength: Int = 2

    private let tiff: ArraySlice<UInt8>

    package init(_ block: ArraySlice<UInt8>) {
        if block.has(Self.signature) {
            tiff = block.dropFirst(Self.signature.utf8.count + 1)
        } else {
            tiff = block
        }
    }

    package var orientation: Orientation {
        guard let directory = firstDirectory else { return .upright }
        guard let number = value(of: .orientation, inDirectoryAt: directory) else { return .upright }
        return Orientation(rawValue: number) ?? .upright
    }

    /// The small JPEG that cameras embed.
    package var thumbnail: ArraySlice<UInt8>? {
        guard let directory = secondDirectory,
            let start = value(of: .thumbnailOffset, inDirectoryAt: directory),
            let length = value(of: .thumbnailLength, inDirectoryAt: directory)
        else { return nil }
        guard start + length <= tiff.count else { return nil }
        return tiff.dropFirst(start).prefix(length)
    }

    private var firstDirectory: Int? { long(at: Self.firstDirectoryPointer) }

    private var secondDirectory: Int? {
        guard let first = firstDirectory, let entryCount = short(at: first) else { return nil }
        let pointer = offset(ofEntry: entryCount, inDirectoryAt: first)
        guard let second = long(at: pointer), second > 0 else { return nil }
        return second
    }

    private func value(of tag: Tag, inDirectoryAt directory: Int) -> Int? {
        guard let entryCount = short(at: directory) else { return nil }
        for index in 0..<entryCount {
            let entry = offset(ofEntry: index, inDirectoryAt: directory)
            guard short(at: entry) == tag.rawValue else { continue }
            let isShort = short(at: entry + Entry.typeOffset) == Entry.shortType
            return isShort ? short(at: entry + Entry.valueOffset) : long(at: entry + Entry.valueOffset)
        }
        return nil
    }

    private func offset(ofEntry index: Int, inDirectoryAt directory: Int) -> Int {
        directory + Self.entryCountLength + index * Entry.length
    }

    private func short(at offset: Int) -> Int? { number(at: offset, size: 2) }

    private func long(at offset: Int) -> Int? { number(at: offset, size: 4) }

    /// The first two letters give the order of the bytes: Motorola's or Intel's.
    private func number(at offset: Int, size: Int) -> Int? {
        if tiff.has("MM") { return tiff.integer(at: offset, size: size, bigEndian: true) }
        if tiff.has("II") { return tiff.integer(at: offset, size: size, bigEndian: false) }
        return nil
    }
}
