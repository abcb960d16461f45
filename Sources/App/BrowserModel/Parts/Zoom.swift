import Graphics
import Imaging
import Support

/// How closely one picture is looked at, and where. Keys may come before the picture, so it needs no size until it is
/// asked for a `Detail`.
package struct Zoom: Equatable, Sendable {
    /// Then a pixel is 32 of the screen's across, which even in cell art is four cells.
    private static let closestPower: Int = 5
    /// From a picture of a million pixels a side, that is enough for the closest.
    private static let mostSteps: Int = 20
    /// The share of the view by which a key moves it.
    private static let panShare: Double = 0.25

    /// Each doubles the size. The first goes from what fits to a power of two, so that one of them is 1:1.
    private var steps: Int = 0
    /// From 0 to 1, across and down the picture.
    private var centre: SIMD2<Double> = SIMD2(0.5, 0.5)
    /// Nil until the picture has come.
    package internal(set) var pictureSize: PixelSize?

    package var isOn: Bool { steps > 0 }

    /// The box is the pixels that the screen has for it.
    mutating func step(by change: Int, in box: PixelSize) {
        var most = Self.mostSteps
        if let pictureSize { most = max(1, Self.closestPower - Self.powerThatFits(pictureSize, in: box)) }
        steps = (min(steps, most) + change).clamped(to: 0...most)
        if !isOn { leave() }
    }

    mutating func leave() {
        steps = 0
        centre = SIMD2(0.5, 0.5)
    }

    mutating func pan(across: Int, down: Int, in box: PixelSize) {
        guard let pictureSize, let region = detail(in: box)?.region else { return }
        let inView = SIMD2(region.size) / SIMD2(pictureSize)
        // A step out may have left the centre nearer to an edge than the view can go.
        let range = (lowest: inView / 2, highest: 1 - inView / 2)
        centre.clamp(lowerBound: range.lowest, upperBound: range.highest)
        centre += SIMD2(Double(across), Double(down)) * inView * Self.panShare
        centre.clamp(lowerBound: range.lowest, upperBound: range.highest)
    }

    func detail(in box: PixelSize) -> Detail? {
        guard isOn, let pictureSize else { return nil }
        let fitting = Self.powerThatFits(pictureSize, in: box)
        let power = min(fitting + steps, max(Self.closestPower, fitting + 1))
        let scale = Double(sign: .plus, exponent: power, significand: 1)

        let size = PixelSize(max(1, Int(Double(box.width) / scale)), max(1, Int(Double(box.height) / scale)))
        let corner = (centre * SIMD2(pictureSize) - SIMD2(size) / 2).rounded(.toNearestOrAwayFromZero)
        let region = PixelRect(left: Int(corner.x), top: Int(corner.y), size: size).kept(inside: pictureSize)
        let scaled = SIMD2(region.size) * scale
        let shown = PixelSize(Int(scaled.x).clamped(to: 1...box.width), Int(scaled.y).clamped(to: 1...box.height))
        return Detail(region: region, size: shown)
    }

    /// The highest power of two by which the picture can be scaled, and still fit.
    private static func powerThatFits(_ picture: PixelSize, in box: PixelSize) -> Int {
        let scale = (SIMD2(box) / SIMD2(picture)).min()
        return scale.exponent
    }
}

extension SIMD2<Double> {
    fileprivate init(_ size: PixelSize) {
        self.init(Double(size.width), Double(size.height))
    }
}
