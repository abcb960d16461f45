import Foundation
import Imaging
import Support

/// Smooth shapes on a bitmap. The picture is 1 high, with y growing downwards and x = 0 in the middle.
struct Painter {
    /// One side of a polygon, in pixels.
    private struct Edge {
        let start: Point
        /// At a right angle to it, and of length 1.
        let inward: Point
    }

    /// Stands in for a length of 0, which cannot be divided by.
    private static let tiny: Float = 1e-6

    var bitmap: Bitmap
    /// Shapes are drawn around this point, at this scale. A negative x mirrors them.
    var origin: Point = .zero
    var scale: Point = .one

    private var width: Int { bitmap.size.width }
    private var height: Int { bitmap.size.height }
    /// The pixels in a length of 1.
    private var unit: Float { Float(height) }

    mutating func sky(from top: Paint, to bottom: Paint, horizon: Float) {
        for y in 0..<height {
            let wayDown = min(1, Float(y) / unit / horizon)
            let pixel = top.mixed(with: bottom, wayDown).pixel
            for x in 0..<width {
                bitmap[x, y] = pixel
            }
        }
    }

    /// Fills everything below a curve, fading from one paint to another over a third of the picture.
    mutating func land(_ paint: Paint, fadingTo foot: Paint, below curve: (_ x: Float) -> Float) {
        let tops = (0..<width).map { column in curve(Float(column - width / 2) / unit) * unit }
        let highestRow = Int(tops.min() ?? 0).clamped(to: 0...height)
        for y in highestRow..<height {
            for x in tops.indices where Float(y) + 1 > tops[x] {
                let depth = Float(y) + 1 - tops[x]
                let fade = min(1, depth / unit * 3)
                blend(paint.mixed(with: foot, fade), x: x, y: y, coverage: depth)
            }
        }
    }

    /// Mirrors everything above the shore. Nearer water has wider ripples and more of the tint.
    mutating func water(from shore: Float, tint: Paint) {
        let top = Int(shore * unit)
        for y in top..<height {
            let depth = Float(y - top) / unit
            let ripple = Int(sin(depth * 260) * depth * unit * 0.04)
            // Squeezed, so that more of the subject fits in the water.
            let mirroredY = max(0, top - 1 - (y - top) * 3 / 2)
            for x in 0..<width {
                let mirroredX = (x + ripple).clamped(to: 0...width - 1)
                let reflection = Paint(pixel: bitmap[mirroredX, mirroredY])
                bitmap[x, y] = reflection.mixed(with: tint, 0.25 + depth).pixel
            }
        }
    }

    mutating func disc(_ centre: Point, _ radius: Float, _ paint: Paint, glow: Float = 0) {
        line(centre, centre, radius, paint, glow: glow)
    }

    /// It has round ends. `glow` is how far its light reaches.
    mutating func line(_ from: Point, _ to: Point, _ radius: Float, _ paint: Paint, glow: Float = 0) {
        let start = inPixels(from)
        let end = inPixels(to)
        let reach = radius * scale.y * unit
        let blur = max(1, glow * scale.y * unit)
        let direction = end - start
        let squaredLength = max(Self.tiny, direction.dot(direction))
        fill(around: [start, end], margin: reach + blur, paint) { point in
            let offset = point - start
            let wayAlong = (offset.dot(direction) / squaredLength).clamped(to: 0...1)
            let distance = (offset - direction * wayAlong).length
            let coverage = max(0, 1 + (reach - distance) / blur)
            let isInGlow = glow > 0 && coverage < 1
            return isInGlow ? coverage * coverage * 0.5 : coverage
        }
    }

    /// A convex polygon.
    mutating func shape(_ corners: [Point], _ paint: Paint) {
        let points = corners.map(inPixels)
        let edges = Self.edges(of: points)
        fill(around: points, margin: 1, paint) { point in
            var coverage: Float = 1
            for edge in edges {
                let distanceInside = (point - edge.start).dot(edge.inward)
                coverage = min(coverage, distanceInside + 1)
            }
            return coverage
        }
    }

    /// An upright shape that may taper, given by its centre line and half widths.
    mutating func tower(
        x: Float, from bottom: Float, to top: Float, halfWidths: (bottom: Float, top: Float), _ paint: Paint
    ) {
        var corners: [Point] = [[x - halfWidths.bottom, bottom], [x + halfWidths.bottom, bottom]]
        if halfWidths.top == 0 {
            corners.append([x, top])
        } else {
            corners.append([x + halfWidths.top, top])
            corners.append([x - halfWidths.top, top])
        }
        shape(corners, paint)
    }

    private static func edges(of corners: [Point]) -> [Edge] {
        let middle = corners.reduce(.zero, +) / Float(corners.count)
        var edges: [Edge] = []
        for (index, start) in corners.enumerated() {
            let end = corners[(index + 1) % corners.count]
            let along = end - start
            let normal = Point(-along.y, along.x) / max(tiny, along.length)
            let pointsOutward = (middle - start).dot(normal) < 0
            edges.append(Edge(start: start, inward: pointsOutward ? -normal : normal))
        }
        return edges
    }

    private func inPixels(_ point: Point) -> Point {
        (origin + point * scale) * unit + Point(Float(width / 2), 0)
    }

    /// Paints each pixel of the box around the points as much as `coverage` says, from 0 to 1.
    private mutating func fill(around points: [Point], margin: Float, _ paint: Paint, coverage: (Point) -> Float) {
        let columns = Self.span(of: points.map(\.x), margin: margin).clamped(to: 0..<width)
        let rows = Self.span(of: points.map(\.y), margin: margin).clamped(to: 0..<height)
        for y in rows {
            for x in columns {
                blend(paint, x: x, y: y, coverage: coverage(Point(Float(x), Float(y))))
            }
        }
    }

    private static func span(of values: [Float], margin: Float) -> Range<Int> {
        let first = Int((values.min() ?? 0) - margin)
        let last = Int((values.max() ?? 0) + margin)
        return first..<last + 1
    }

    private mutating func blend(_ paint: Paint, x: Int, y: Int, coverage: Float) {
        guard coverage > 0 else { return }
        bitmap[x, y] = Paint(pixel: bitmap[x, y]).mixed(with: paint, min(1, coverage)).pixel
    }
}
