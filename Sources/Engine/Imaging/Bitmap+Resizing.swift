extension Bitmap {
    /// By area where it shrinks, and by bilinear interpolation where it grows.
    package func resized(to target: PixelSize) -> Bitmap {
        if target == size { return self }
        let smaller = PixelSize(min(size.width, target.width), min(size.height, target.height))
        return smaller == size ? enlarged(to: target) : shrunk(to: smaller).resized(to: target)
    }

    private func shrunk(to target: PixelSize) -> Bitmap {
        var scaler = AreaScaler(from: size, to: target, hasAlpha: true)
        withBytes { start in
            for y in 0..<size.height { scaler.add(row: start + y * size.width * 4) }
        }
        return scaler.result
    }

    private func enlarged(to target: PixelSize) -> Bitmap {
        let columns = Self.neighbours(from: size.width, to: target.width)
        let rows = Self.neighbours(from: size.height, to: target.height)
        return Bitmap(size: target) { x, y in
            let (left, right, across) = columns[x]
            let (top, bottom, down) = rows[y]
            let upper = SIMD4(pixel: self[left, top]) * (1 - across) + SIMD4(pixel: self[right, top]) * across
            let lower = SIMD4(pixel: self[left, bottom]) * (1 - across) + SIMD4(pixel: self[right, bottom]) * across
            return (upper * (1 - down) + lower * down).pixel
        }
    }

    /// For each new position, the two old ones around it and how far it lies between them.
    private static func neighbours(from old: Int, to new: Int) -> [(Int, Int, Float)] {
        (0..<new).map { index in
            let position = max(0, (Float(index) + 0.5) * Float(old) / Float(new) - 0.5)
            return (Int(position), min(old - 1, Int(position) + 1), position - position.rounded(.down))
        }
    }

    package func withBytes<Result>(_ body: (UnsafePointer<UInt8>) throws -> Result) rethrows -> Result? {
        try pixels.withUnsafeBytes { try $0.baseAddress.map { try body($0.assumingMemoryBound(to: UInt8.self)) } }
    }
}
