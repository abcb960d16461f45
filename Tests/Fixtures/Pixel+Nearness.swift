import Imaging

extension Pixel {
    /// An opaque pixel from 0xRRGGBB.
    init(rgb: Int) {
        let red = UInt8(truncatingIfNeeded: rgb >> 16)
        let green = UInt8(truncatingIfNeeded: rgb >> 8)
        let blue = UInt8(truncatingIfNeeded: rgb)
        self.init(red, green, blue, 255)
    }

    /// Whether no channel differs by more than the tolerance. Lossy formats and palettes shift colours a little.
    func isNear(_ other: Pixel, within tolerance: Int = 4) -> Bool {
        indices.allSatisfy { channel in abs(Int(self[channel]) - Int(other[channel])) <= tolerance }
    }
}
