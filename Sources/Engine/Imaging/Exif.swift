import Support

/// The two things that matter here in a picture's EXIF block. Anything malformed counts as absent.
package struct Exif {
    private let tiff: ArraySlice<UInt8>

    package init(_ block: ArraySlice<UInt8>) {
        tiff = block.has("Exif\0") ? block.dropFirst(6) : block
    }

    package var orientation: Orientation {
        Orientation(tag: number(at: 4, size: 4).flatMap { value(of: 0x0112, inDirectoryAt: $0) } ?? 1)
    }

    /// The small JPEG that cameras embed, which the second directory points at.
    package var thumbnail: ArraySlice<UInt8>? {
        guard let first = number(at: 4, size: 4), let count = number(at: first, size: 2),
            let second = number(at: first + 2 + 12 * count, size: 4), second > 0,
            let start = value(of: 0x0201, inDirectoryAt: second), let length = value(of: 0x0202, inDirectoryAt: second),
            start + length <= tiff.count
        else { return nil }
        return tiff.dropFirst(start).prefix(length)
    }

    private func number(at offset: Int, size: Int) -> Int? {
        tiff.has("MM") || tiff.has("II") ? tiff.integer(at: offset, size: size, bigEndian: tiff.has("MM")) : nil
    }

    private func value(of tag: Int, inDirectoryAt start: Int) -> Int? {
        let entries = (0..<(number(at: start, size: 2) ?? 0)).lazy.map { start + 2 + 12 * $0 }
        guard let entry = entries.first(where: { number(at: $0, size: 2) == tag }) else { return nil }
        return number(at: entry + 8, size: number(at: entry + 2, size: 2) == 3 ? 2 : 4)
    }
}

/// How stored pixels must be turned to stand upright.
package struct Orientation: Equatable, Sendable {
    private let tag: Int

    init(tag: Int) {
        self.tag = (1...8).contains(tag) ? tag : 1
    }

    package func turned(_ size: PixelSize) -> PixelSize { tag >= 5 ? size.transposed : size }

    func turned(_ bitmap: Bitmap) -> Bitmap {
        guard tag != 1 else { return bitmap }
        let (flipsAcross, flipsDown) = ([2, 3, 7, 8].contains(tag), [3, 4, 6, 7].contains(tag))
        return Bitmap(size: turned(bitmap.size)) { x, y in
            let (column, row) = tag >= 5 ? (y, x) : (x, y)
            return bitmap[
                flipsAcross ? bitmap.size.width - 1 - column : column, flipsDown ? bitmap.size.height - 1 - row : row]
        }
    }
}
