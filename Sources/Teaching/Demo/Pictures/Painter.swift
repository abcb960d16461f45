import Foundation
import Imaging

/// Smooth shapes on a bitmap. The picture is 1 high, with y growing downwards and x = 0 in the middle.
struct Painter {
    typealias Point = SIMD2<Float>
    typealias Paint = SIMD4<Float>

    var bitmap: Bitmap
    /// Shapes are drawn around this point, at this scale. A negative x mirrors them.
    var origin: Point = .zero
    var scale: Point = .one

    static func paint(_ rgb: Int) -> Paint {
        Paint(Float(rgb >> 16), Float(rgb >> 8 & 255), Float(rgb & 255), 255)
    }

    private var unit: Float { Float(bitmap.size.height) }

    mutating func sky(from top: Paint, to bottom: Paint, horizon: Float) {
        for y in 0..<bitmap.size.height {
            let pixel = top.mixed(with: bottom, min(1, Float(y) / unit / horizon)).pixel
            for x in 0..<bitmap.size.width { bitmap[x, y] = pixel }
        }
    }

    /// Fills everything below a curve, fading from one paint to another with depth.
    mutating func land(_ paint: Paint, fadingTo foot: Paint, below height: (_ x: Float) -> Float) {
        let tops = (0..<bitmap.size.width).map { height(Float($0 - bitmap.size.width / 2) / unit) * unit }
        for y in min(bitmap.size.height, max(0, Int(tops.min() ?? 0)))..<bitmap.size.height {
            for x in tops.indices where Float(y) + 1 > tops[x] {
                let depth = Float(y) + 1 - tops[x]
                blend(paint.mixed(with: foot, min(1, depth / unit * 3)), x: x, y: y, coverage: depth)
            }
        }
    }

    /// Mirrors everything above the shore, with ripples.
    mutating func water(from shore: Float, tint: Paint) {
        let top = Int(shore * unit)
        for y in top..<bitmap.size.height {
            let depth = Float(y - top) / unit
            let shift = Int(sin(depth * 260) * depth * unit * 0.04)
            for x in 0..<bitmap.size.width {
                let above = bitmap[min(bitmap.size.width - 1, max(0, x + shift)), max(0, top - 1 - (y - top) * 3 / 2)]
                bitmap[x, y] = Paint(pixel: above).mixed(with: tint, 0.25 + depth).pixel
            }
        }
    }

    mutating func disc(_ centre: Point, _ radius: Float, _ paint: Paint, glow: Float = 0) {
        line(centre, centre, radius, paint, glow: glow)
    }

    mutating func line(_ from: Point, _ to: Point, _ radius: Float, _ paint: Paint, glow: Float = 0) {
        let (start, end) = (place(from), place(to))
        let (reach, blur) = (radius * scale.y * unit, max(1, glow * scale.y * unit))
        let direction = end - start
        let length = max(1e-6, (direction * direction).sum())
        fill(around: [start, end], margin: reach + blur, paint) { point in
            let away = point - start - direction * max(0, min(1, ((point - start) * direction).sum() / length))
            let coverage = max(0, 1 + (reach - (away * away).sum().squareRoot()) / blur)
            return glow > 0 && coverage < 1 ? coverage * coverage * 0.5 : coverage
        }
    }

    /// A convex polygon.
    mutating func shape(_ corners: [Point], _ paint: Paint) {
        let points = corners.map(place)
        let middle = points.reduce(.zero, +) / Float(points.count)
        let edges = points.indices.map { index -> (start: Point, inward: Point) in
            let along = points[(index + 1) % points.count] - points[index]
            let normal = Point(-along.y, along.x) / max(1e-6, (along * along).sum().squareRoot())
            return (points[index], ((middle - points[index]) * normal).sum() < 0 ? -normal : normal)
        }
        fill(around: points, margin: 1, paint) { point in
            edges.reduce(1) { min($0, ((point - $1.start) * $1.inward).sum() + 1) }
        }
    }

    /// An upright shape that may taper, given by its centre line and half widths.
    mutating func tower(
        x: Float, from bottom: Float, to top: Float, halfWidths: (bottom: Float, top: Float), _ paint: Paint
    ) {
        let tip: [Point] = halfWidths.top == 0 ? [[x, top]] : [[x + halfWidths.top, top], [x - halfWidths.top, top]]
        shape([[x - halfWidths.bottom, bottom], [x + halfWidths.bottom, bottom]] + tip, paint)
    }

    private func place(_ point: Point) -> Point {
        (origin + point * scale) * unit + Point(Float(bitmap.size.width / 2), 0)
    }

    private mutating func fill(around points: [Point], margin: Float, _ paint: Paint, coverage: (Point) -> Float) {
        let span = { (values: [Float], limit: Int) in
            (Int((values.min() ?? 0) - margin)..<Int((values.max() ?? 0) + margin) + 1).clamped(to: 0..<limit)
        }
        let columns = span(points.map(\.x), bitmap.size.width)
        for y in span(points.map(\.y), bitmap.size.height) {
            for x in columns { blend(paint, x: x, y: y, coverage: coverage(Point(Float(x), Float(y)))) }
        }
    }

    private mutating func blend(_ paint: Paint, x: Int, y: Int, coverage: Float) {
        if coverage > 0 { bitmap[x, y] = Paint(pixel: bitmap[x, y]).mixed(with: paint, min(1, coverage)).pixel }
    }
}

extension SIMD4<Float> {
    func mixed(with other: Self, _ share: Float) -> Self {
        self + (other - self) * share
    }
}
