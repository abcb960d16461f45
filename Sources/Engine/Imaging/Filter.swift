package enum Filter: String, CaseIterable, Sendable {
    case none, sepia, grayscale

    /// How much red, green and blue go into each of red, green and blue.
    private typealias Mix = [SIMD3<Float>]

    private static let unchanged: Mix = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    private static let fullSepia: Mix = [[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]]
    /// A fifth of the colour stays, which keeps pictures easy to tell apart.
    private static let sepiaIntensity: Float = 0.8

    private var mix: Mix {
        switch self {
        case .none: Self.unchanged
        case .sepia: zip(Self.unchanged, Self.fullSepia).map { $0 + ($1 - $0) * Self.sepiaIntensity }
        case .grayscale: Array(repeating: [0.299, 0.587, 0.114], count: 3)
        }
    }

    package func apply(to bitmap: inout Bitmap) {
        guard self != .none else { return }
        let mix = mix
        let shares = (0..<3).map { SIMD4(mix[0][$0], mix[1][$0], mix[2][$0], 0) }
        let (red, green, blue, alpha) = (shares[0], shares[1], shares[2], SIMD4<Float>(0, 0, 0, 1))
        bitmap.pixels.withUnsafeMutableBufferPointer { pixels in
            for index in pixels.indices {
                let old = SIMD4<Float>(pixel: pixels[index])
                let colour: SIMD4<Float> = red * old.x + green * old.y + blue * old.z
                pixels[index] = (colour + alpha * old.w).pixel
            }
        }
    }
}
