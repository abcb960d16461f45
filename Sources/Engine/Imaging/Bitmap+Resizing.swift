extension Bitmap {
    /// The two old positions around a new one.
    private struct Neighbours {
        let before: Int
        let after: Int
        /// How far the new one lies from the first to the second.
        let fraction: Float
    }

    /// By area where it shrinks, and by bilinear interpolation where it grows.
    package func resized(to target: PixelSize) -> Bitmap {
        if target == size { return self }
        if size.fits(in: target) { return enlarged(to: target) }
        // One side may have to shrink while the other grows.
        let smaller = PixelSize(min(size.width, target.width), min(size.height, target.height))
        return shrunk(to: smaller).resized(to: target)
    }

    /// Each pixel becomes a sharp square, or as near to one as the sizes allow. A smaller size is reached by area.
    package func magnified(to target: PixelSize) -> Bitmap {
        guard size != target, size.fits(in: target) else { return resized(to: target) }
        let columns = (0..<target.width).map { $0 * size.width / target.width }
        let rows = (0..<target.height).map { $0 * size.height / target.height }
        return Bitmap(size: target) { x, y in self[columns[x], rows[y]] }
    }

    /// The picture in the middle of a frame, which is at least as large. The margins are transparent unless told.
    package func padded(to frame: PixelSize, with margin: Pixel = .zero) -> Bitmap {
        let left = (frame.width - size.width) / 2
        let top = (frame.height - size.height) / 2
        var padded = Bitmap(size: frame, filledWith: margin)
        for y in 0..<size.height {
            let row = pixels[y * size.width..<(y + 1) * size.width]
            let start = (top + y) * frame.width + left
            padded.pixels.replaceSubrange(start..<start + size.width, with: row)
        }
        return padded
    }

    private func shrunk(to target: PixelSize) -> Bitmap {
        var scaler = AreaScaler(from: size, to: target, hasAlpha: true)
        withBytes { start in
            for y in 0..<size.height { scaler.add(row: start + y * bytesPerRow) }
        }
        return scaler.result
    }

    private func enlarged(to target: PixelSize) -> Bitmap {
        let columns = Self.neighbours(from: size.width, to: target.width)
        let rows = Self.neighbours(from: size.height, to: target.height)
        return Bitmap(size: target) { x, y in
            let column = columns[x]
            let row = rows[y]
            let upper = blend(column, inRow: row.before)
            let lower = blend(column, inRow: row.after)
            return Self.blend(upper, lower, by: row.fraction).pixel
        }
    }

    @inline(__always)
    private func blend(_ column: Neighbours, inRow y: Int) -> SIMD4<Float> {
        let left = SIMD4<Float>(pixel: self[column.before, y])
        let right = SIMD4<Float>(pixel: self[column.after, y])
        return Self.blend(left, right, by: column.fraction)
    }

    private static func blend(_ first: SIMD4<Float>, _ second: SIMD4<Float>, by fraction: Float) -> SIMD4<Float> {
        first * (1 - fraction) + second * fraction
    }

    private static func neighbours(from oldCount: Int, to newCount: Int) -> [Neighbours] {
        (0..<newCount).map { index in
            // It is the centres of pixels that line up, half a pixel in.
            let centre = (Float(index) + 0.5) * Float(oldCount) / Float(newCount)
            let position = max(0, centre - 0.5)
            let before = Int(position)
            return Neighbours(before: before, after: min(oldCount - 1, before + 1), fraction: position - Float(before))
        }
    }
}
