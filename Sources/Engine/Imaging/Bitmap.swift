import Foundation
import Support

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
        let scale = min(Double(box.width) / Double(max(1, width)), Double(box.height) / Double(max(1, height)))
        return PixelSize(
            max(1, Int((Double(width) * scale).rounded())), max(1, Int((Double(height) * scale).rounded())))
    }

    package func fits(in box: PixelSize) -> Bool {
        width <= box.width && height <= box.height
    }
}

/// Red, green, blue and alpha, which is not premultiplied.
package typealias Pixel = SIMD4<UInt8>

/// sRGB pixels, row by row from the top.
package struct Bitmap: Equatable, Sendable {
    package let size: PixelSize
    package var pixels: [Pixel]

    package init(size: PixelSize, filledWith pixel: Pixel = .zero) {
        self.size = size
        pixels = Array(repeating: pixel, count: size.area)
    }

    package init(size: PixelSize, pixelAt: (_ x: Int, _ y: Int) -> Pixel) {
        self.size = size
        pixels = Array(unsafeUninitializedCapacity: size.area) { buffer, count in
            for y in 0..<size.height {
                for x in 0..<size.width { buffer[y * size.width + x] = pixelAt(x, y) }
            }
            count = size.area
        }
    }

    package subscript(x: Int, y: Int) -> Pixel {
        get { pixels[y * size.width + x] }
        set { pixels[y * size.width + x] = newValue }
    }

    /// The peak signal-to-noise ratio against a picture of the same size. Above 35, the eye sees no difference.
    package func decibels(against other: Bitmap) -> Double {
        let errors = zip(pixels, other.pixels).map { SIMD4<Float>(pixel: $0) - SIMD4<Float>(pixel: $1) }.map {
            Double(($0 * $0).sum()) / 3
        }
        return 10 * log10(255 * 255 * Double(errors.count) / errors.reduce(0, +))
    }

    /// Lays the picture over a background of greys, which makes it opaque.
    package mutating func flatten(over grey: (_ x: Int, _ y: Int) -> UInt8) {
        for index in pixels.indices where pixels[index].w != 255 {
            let alpha = UInt16(pixels[index].w)
            let behind = UInt16(grey(index % size.width, index / size.width)) * (255 - alpha)
            pixels[index] = Pixel(
                truncatingIfNeeded: (SIMD4<UInt16>(truncatingIfNeeded: pixels[index]) &* alpha &+ behind) / 255)
            pixels[index].w = 255
        }
    }
}

extension SIMD4<Float> {
    @inlinable package init(pixel: SIMD4<UInt8>) {
        self.init(Float(pixel.x), Float(pixel.y), Float(pixel.z), Float(pixel.w))
    }

    /// Rounded, and clamped to 0...255.
    @inlinable package var pixel: SIMD4<UInt8> {
        var low = self.replacing(with: 0, where: .!(self .> 0))
        low.replace(with: 255, where: low .> 255)
        // Adding 2^23 leaves the rounded value in the low bits, in one vector instruction.
        return SIMD4<UInt8>(truncatingIfNeeded: unsafeBitCast(low + 8_388_608, to: SIMD4<UInt32>.self))
    }
}
