/// A place in a picture, or the way from one to another.
typealias Point = SIMD2<Float>

extension Point {
    var length: Float { dot(self).squareRoot() }

    func dot(_ other: Point) -> Float {
        (self * other).sum()
    }
}
