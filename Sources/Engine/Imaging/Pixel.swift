/// Red, green, blue and alpha, which is not premultiplied. As a vector's lanes they are `x`, `y`, `z` and `w`.
package typealias Pixel = SIMD4<UInt8>

extension Pixel {
    /// The alpha that lets nothing through.
    static var opaque: UInt8 { 255 }
}

extension SIMD4<Float> {
    @inlinable package init(pixel: SIMD4<UInt8>) {
        self.init(Float(pixel.x), Float(pixel.y), Float(pixel.z), Float(pixel.w))
    }

    /// Rounded, and clamped to 0...255.
    @inlinable @inline(__always) package var pixel: SIMD4<UInt8> {
        let isPositive = self .> 0
        var clamped = replacing(with: 0, where: .!isPositive)
        clamped.replace(with: 255, where: clamped .> 255)
        // From 2^23 up a Float has no room for a fraction, so the sum holds the rounded value in its low bits.
        // That takes one vector instruction, and this runs for every pixel.
        let twoToThe23: Float = 8_388_608
        let bits = unsafeBitCast(clamped + twoToThe23, to: SIMD4<UInt32>.self)
        return SIMD4<UInt8>(truncatingIfNeeded: bits)
    }
}
