import Imaging

/// The colours that terminals have by number, as xterm shows them.
enum Palette {
    private static let named: [SIMD3<Float>] = [
        [0, 0, 0], [205, 0, 0], [0, 205, 0], [205, 205, 0], [0, 0, 238], [205, 0, 205], [0, 205, 205], [229, 229, 229],
        [127, 127, 127], [255, 0, 0], [0, 255, 0], [255, 255, 0], [92, 92, 255], [255, 0, 255], [0, 255, 255],
        [255, 255, 255],
    ]
    private static let cubeLevels: [Float] = [0, 95, 135, 175, 215, 255]
    private static let greyCount: Int = 24

    /// The sixteen, then a cube of six levels, then greys.
    static let colors: [SIMD3<Float>] = {
        var colors = named
        for red in cubeLevels {
            for green in cubeLevels {
                for blue in cubeLevels { colors.append(SIMD3(red, green, blue)) }
            }
        }
        for step in 0..<greyCount { colors.append(SIMD3(repeating: Float(8 + 10 * step))) }
        return colors
    }()

    /// Themes change the first sixteen, so those are used only where there are no others.
    static func numbers(at depth: ColorDepth) -> Range<Int> {
        switch depth {
        case .none, .eight: 0..<8
        case .sixteen: 0..<named.count
        case .indexed, .direct: named.count..<colors.count
        }
    }

    /// With no second colour to mix it with, a wrong hue is worse than a wrong brightness.
    static func nearest(to color: SIMD3<Float>, at depth: ColorDepth) -> Int {
        func error(_ number: Int) -> Float { distance(color, colors[number]) + hueDistance(color, colors[number]) }
        return numbers(at: depth).min { error($0) < error($1) } ?? 0
    }

    /// Squared. Brightness counts most, since it is by that that a picture is recognised.
    static func distance(_ first: SIMD3<Float>, _ second: SIMD3<Float>) -> Float {
        let brighter = brightness(of: first - second)
        return 3 * brighter * brighter + 0.6 * hueDistance(first, second)
    }

    /// Squared, and whatever their brightness.
    static func hueDistance(_ first: SIMD3<Float>, _ second: SIMD3<Float>) -> Float {
        let hue = (first - second) - brightness(of: first - second)
        return (hue * hue).sum()
    }

    private static func brightness(of color: SIMD3<Float>) -> Float {
        (color * SIMD3(0.299, 0.587, 0.114)).sum()
    }
}

extension SIMD3<Float> {
    init(colorOf pixel: Pixel) {
        self.init(Float(pixel.x), Float(pixel.y), Float(pixel.z))
    }
}

extension Color {
    init(nearest pixel: Pixel, at depth: ColorDepth) {
        if depth == .direct {
            self.init(rgb: Int32(pixel.x) << 16 | Int32(pixel.y) << 8 | Int32(pixel.z))
        } else {
            self.init(number: Int32(Palette.nearest(to: SIMD3(colorOf: pixel), at: depth)))
        }
    }
}
