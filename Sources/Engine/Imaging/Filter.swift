package enum Filter: String, CaseIterable, Sendable {
    case none, sepia, grayscale
    /// Stretches the range that a picture uses from black to white.
    case levels

    /// A fifth of the colour stays, which keeps pictures easy to tell apart.
    private static let sepiaIntensity: Float = 0.8

    package func apply(to bitmap: inout Bitmap) {
        switch self {
        case .none: break
        case .sepia: ColourMix.fullSepia.weakened(to: Self.sepiaIntensity).apply(to: &bitmap)
        case .grayscale: ColourMix.brightness.apply(to: &bitmap)
        case .levels: Self.stretchRange(of: &bitmap)
        }
    }

    /// Red, green and blue are stretched alike, so that a grey stays a grey.
    private static func stretchRange(of bitmap: inout Bitmap) {
        var darkest = UInt8.max
        var brightest = UInt8.min
        for pixel in bitmap.pixels where pixel.w > 0 {
            darkest = min(darkest, pixel.x, pixel.y, pixel.z)
            brightest = max(brightest, pixel.x, pixel.y, pixel.z)
        }
        guard darkest < brightest else { return }

        let gain = Float(UInt8.max) / Float(brightest - darkest)
        for index in bitmap.pixels.indices {
            let pixel = bitmap.pixels[index]
            var stretched = ((SIMD4<Float>(pixel: pixel) - Float(darkest)) * gain).pixel
            stretched.w = pixel.w
            bitmap.pixels[index] = stretched
        }
    }
}

/// What each of a pixel's colours adds to the new red, green and blue.
private struct ColourMix {
    static let unchanged: ColourMix = ColourMix(fromRed: [1, 0, 0], fromGreen: [0, 1, 0], fromBlue: [0, 0, 1])
    static let fullSepia: ColourMix = ColourMix(
        fromRed: [0.393, 0.349, 0.272], fromGreen: [0.769, 0.686, 0.534], fromBlue: [0.189, 0.168, 0.131])
    static let brightness: ColourMix = ColourMix(
        fromRed: SIMD3(repeating: 0.299), fromGreen: SIMD3(repeating: 0.587), fromBlue: SIMD3(repeating: 0.114))

    let fromRed: SIMD3<Float>
    let fromGreen: SIMD3<Float>
    let fromBlue: SIMD3<Float>

    /// At 0 it changes nothing, and at 1 it is this mix.
    func weakened(to intensity: Float) -> ColourMix {
        func between(_ none: SIMD3<Float>, _ full: SIMD3<Float>) -> SIMD3<Float> {
            none + (full - none) * intensity
        }
        return ColourMix(
            fromRed: between(Self.unchanged.fromRed, fromRed),
            fromGreen: between(Self.unchanged.fromGreen, fromGreen),
            fromBlue: between(Self.unchanged.fromBlue, fromBlue))
    }

    func apply(to bitmap: inout Bitmap) {
        // With alpha as a fourth lane, a whole pixel is one vector.
        let red = SIMD4<Float>(fromRed, 0)
        let green = SIMD4<Float>(fromGreen, 0)
        let blue = SIMD4<Float>(fromBlue, 0)
        let alpha = SIMD4<Float>(0, 0, 0, 1)
        bitmap.pixels.withUnsafeMutableBufferPointer { pixels in
            for index in pixels.indices {
                let old = SIMD4<Float>(pixel: pixels[index])
                let colour: SIMD4<Float> = red * old.x + green * old.y + blue * old.z
                pixels[index] = (colour + alpha * old.w).pixel
            }
        }
    }
}
