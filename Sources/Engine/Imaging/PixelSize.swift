package struct PixelSize: Hashable, Sendable, CustomStringConvertible {
    package let width: Int
    package let height: Int

    package init(_ width: Int, _ height: Int) {
        self.width = width
        self.height = height
    }

    package var area: Int { width * height }
    package var transposed: PixelSize { PixelSize(height, width) }
    package var description: String { "\(width)×\(height)" }

    /// The largest size of this shape that fits the box.
    package func fitted(in box: PixelSize) -> PixelSize {
        let scaleAcross = Double(box.width) / Double(max(1, width))
        let scaleDown = Double(box.height) / Double(max(1, height))
        let scale = min(scaleAcross, scaleDown)
        let newWidth = Int((Double(width) * scale).rounded())
        let newHeight = Int((Double(height) * scale).rounded())
        return PixelSize(max(1, newWidth), max(1, newHeight))
    }

    package func fits(in box: PixelSize) -> Bool {
        width <= box.width && height <= box.height
    }
}
