import Imaging

extension Bitmap {
    private static let lightChequer: UInt8 = 0xB0
    private static let darkChequer: UInt8 = 0x80

    /// Makes the picture opaque, with grey squares of this size showing where it was transparent.
    mutating func flattenOverChequers(of square: PixelSize) {
        flatten { x, y in
            let column = x / square.width
            let row = y / square.height
            return (column + row).isMultiple(of: 2) ? Self.lightChequer : Self.darkChequer
        }
    }

    /// The picture in the middle of a transparent frame, which is at least as large.
    func padded(to frame: PixelSize) -> Bitmap {
        let left = (frame.width - size.width) / 2
        let top = (frame.height - size.height) / 2
        var padded = Bitmap(size: frame)
        for y in 0..<size.height {
            let row = pixels[y * size.width..<(y + 1) * size.width]
            let start = (top + y) * frame.width + left
            padded.pixels.replaceSubrange(start..<start + size.width, with: row)
        }
        return padded
    }
}
