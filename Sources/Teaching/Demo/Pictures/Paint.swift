/// Red, green, blue and alpha, each from 0 to 255.
typealias Paint = SIMD4<Float>

extension Paint {
    /// An opaque colour, written as 0xRRGGBB.
    init(rgb: Int) {
        let red = UInt8(truncatingIfNeeded: rgb >> 16)
        let green = UInt8(truncatingIfNeeded: rgb >> 8)
        let blue = UInt8(truncatingIfNeeded: rgb)
        self.init(Float(red), Float(green), Float(blue), 255)
    }

    /// `share` is how much of the other there is, from 0 to 1.
    func mixed(with other: Paint, _ share: Float) -> Paint {
        self + (other - self) * share
    }
}
