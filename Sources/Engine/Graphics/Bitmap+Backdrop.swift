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
}
