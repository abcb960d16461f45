/// Brings samples of more than eight bits down to eight.
///
/// A depth map or a mask may use a hundredth of its range or less, and would come out as one flat black. So for the
/// filter `levels` it is decoded twice: once to find the range that it uses, and once to stretch that.
struct DeepSamples {
    enum Treatment: Equatable {
        case asStored
        case measured
        case stretched(ClosedRange<Float>)
    }

    private static let channels: Int = 4
    private static let white: Float = 255

    let treatment: Treatment
    private var darkest: Float = .infinity
    private var brightest: Float = -.infinity

    init(_ treatment: Treatment) {
        self.treatment = treatment
    }

    /// Of the rows so far, if they were measured and are not all one value.
    var rangeInUse: ClosedRange<Float>? { darkest < brightest ? darkest...brightest : nil }

    mutating func narrow(_ row: UnsafePointer<Float>, columns: Range<Int>) -> Bitmap {
        var range: ClosedRange<Float> = 0...1
        if case .stretched(let inUse) = treatment { range = inUse }
        let gain = Self.white / (range.upperBound - range.lowerBound)

        return Bitmap(size: PixelSize(columns.count, 1)) { x, _ in
            let samples = row + (columns.lowerBound + x) * Self.channels
            let stored = SIMD4<Float>(samples[0], samples[1], samples[2], samples[3])
            if treatment == .measured { measure(stored) }
            var narrowed = (stored - range.lowerBound) * gain
            narrowed.w = stored.w * Self.white
            return narrowed.pixel
        }
    }

    /// Depth maps have infinity or "not a number" where nothing was seen.
    private mutating func measure(_ pixel: SIMD4<Float>) {
        let colour = SIMD3<Float>(pixel.x, pixel.y, pixel.z)
        guard pixel.w > 0, colour.sum().isFinite else { return }
        darkest = min(darkest, colour.min())
        brightest = max(brightest, colour.max())
    }
}
