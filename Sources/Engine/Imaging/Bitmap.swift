import Foundation

/// sRGB pixels, row by row from the top.
package struct Bitmap: Equatable, Sendable {
    package static var bytesPerPixel: Int { MemoryLayout<Pixel>.stride }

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

    package var bytesPerRow: Int { size.width * Self.bytesPerPixel }

    package subscript(x: Int, y: Int) -> Pixel {
        get { pixels[y * size.width + x] }
        set { pixels[y * size.width + x] = newValue }
    }

    /// Lends the pixels to C. An empty bitmap has no address, so then the body does not run.
    package func withBytes(_ body: (UnsafePointer<UInt8>) throws -> Void) rethrows {
        try pixels.withUnsafeBytes { bytes in
            guard let start = bytes.baseAddress else { return }
            try body(start.assumingMemoryBound(to: UInt8.self))
        }
    }

    /// The peak signal-to-noise ratio against a picture of the same size. Above 35, the eye sees no difference.
    package func decibels(against other: Bitmap) -> Double {
        let peak = 255.0
        let colourChannels = 3.0
        var squaredError = 0.0
        for (own, theirs) in zip(pixels, other.pixels) {
            let difference = SIMD4<Float>(pixel: own) - SIMD4<Float>(pixel: theirs)
            squaredError += Double((difference * difference).sum()) / colourChannels
        }
        let meanSquaredError = squaredError / Double(pixels.count)
        return 10 * log10(peak * peak / meanSquaredError)
    }

    /// Lays the picture over a background of greys, which makes it opaque.
    package mutating func flatten(over grey: (_ x: Int, _ y: Int) -> UInt8) {
        for index in pixels.indices where pixels[index].w != Pixel.opaque {
            let pixel = SIMD4<UInt16>(truncatingIfNeeded: pixels[index])
            let alpha = pixel.w
            let background = UInt16(grey(index % size.width, index / size.width))
            let inFront = pixel &* alpha
            let behind = background * (255 - alpha)
            pixels[index] = Pixel(truncatingIfNeeded: (inFront &+ behind) / 255)
            pixels[index].w = Pixel.opaque
        }
    }
}
