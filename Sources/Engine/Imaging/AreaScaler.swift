import Support

/// Shrinks a picture as its rows arrive: each new pixel is the mean of the area it covers.
/// It holds one row of sums, so a huge picture never has to exist whole.
///
/// Lengths are counted in a unit that keeps them whole numbers: a source pixel is as many units tall as the target has
/// rows, and a target pixel as many as the source has. Likewise across.
struct AreaScaler {
    private(set) var result: Bitmap
    private let source: PixelSize
    /// How many of the source's pixels, across and down, each pixel of a row stands for. Those at the edges stand for
    /// what is left, and taking them for whole ones would shift the picture.
    private let step: Int
    private let hasAlpha: Bool
    private var sums: [SIMD4<Float>]
    private var sourceRow: Int = 0
    private var targetRow: Int = 0

    /// The target is no larger than the source. Without alpha, the fourth channel is averaged like the others.
    init(from source: PixelSize, step: Int = 1, to target: PixelSize, hasAlpha: Bool) {
        self.step = step
        self.source = source
        self.hasAlpha = hasAlpha
        result = Bitmap(size: target)
        let rowWidth = source.width.dividedRoundingUp(by: step)
        sums = source == target ? [] : Array(repeating: .zero, count: rowWidth)
    }

    var isComplete: Bool { sourceRow >= source.height }
    /// How many of the result's rows, from the top, will not change again.
    var finishedRows: Int { source == result.size ? min(sourceRow, source.height) : targetRow }

    mutating func add(row: UnsafePointer<UInt8>) {
        guard !isComplete else { return }
        if source == result.size {
            copy(row)
        } else {
            shareOut(row)
        }
        sourceRow += step
    }

    private mutating func copy(_ row: UnsafePointer<UInt8>) {
        let length = source.width * Bitmap.bytesPerPixel
        let offset = sourceRow * length
        result.pixels.withUnsafeMutableBytes { bytes in
            bytes.baseAddress?.advanced(by: offset).copyMemory(from: row, byteCount: length)
        }
    }

    /// A source row lies in one target row, or across the line between two.
    private mutating func shareOut(_ row: UnsafePointer<UInt8>) {
        let top = sourceRow * result.size.height
        let height = min(step, source.height - sourceRow) * result.size.height
        let targetRowBottom = (targetRow + 1) * source.height
        let share = min(height, targetRowBottom - top)
        accumulate(row, weight: Float(share) / Float(source.height))
        guard top + height >= targetRowBottom else { return }

        finishRow()
        let overhang = height - share
        if overhang > 0 {
            accumulate(row, weight: Float(overhang) / Float(source.height))
        }
    }

    private mutating func accumulate(_ row: UnsafePointer<UInt8>, weight: Float) {
        if hasAlpha {
            accumulateByAlpha(row, weight: weight)
        } else {
            accumulateEvenly(row, weight: weight)
        }
    }

    /// A plain loop over pointers, which the compiler turns into vector code.
    private mutating func accumulateEvenly(_ row: UnsafePointer<UInt8>, weight: Float) {
        sums.withUnsafeMutableBufferPointer { sums in
            sums.withMemoryRebound(to: Float.self) { channels in
                for index in 0..<channels.count {
                    channels[index] += Float(row[index]) * weight
                }
            }
        }
    }

    /// Colours are weighted by alpha, or those of invisible pixels would bleed into their neighbours.
    private mutating func accumulateByAlpha(_ row: UnsafePointer<UInt8>, weight: Float) {
        let bytes = UnsafeRawPointer(row)
        sums.withUnsafeMutableBufferPointer { sums in
            for x in 0..<sums.count {
                let stored = bytes.loadUnaligned(fromByteOffset: x &* Bitmap.bytesPerPixel, as: Pixel.self)
                var pixel = SIMD4<Float>(pixel: stored)
                let alpha = pixel.w
                pixel.w = 1
                sums[x] += pixel * (alpha * weight)
            }
        }
    }

    /// Shares the sums out across the target row, as the rows were shared out downwards, and clears them.
    private mutating func finishRow() {
        let source = source
        let step = step
        let hasAlpha = hasAlpha
        let targetWidth = result.size.width
        var next = targetRow * targetWidth
        // Through pointers, since an array would check for each pixel that nobody shares it.
        result.pixels.withUnsafeMutableBufferPointer { [sums] pixels in
            var total = SIMD4<Float>.zero
            // What the next target pixel still lacks of its width.
            var room = source.width
            for (column, sum) in sums.enumerated() {
                let width = min(step, source.width &- column &* step) &* targetWidth
                let share = min(width, room)
                total += sum * Float(share)
                room &-= share
                guard room == 0 else { continue }

                pixels[next] = Self.pixel(of: total / Float(source.width), hasAlpha: hasAlpha)
                next &+= 1
                let overhang = width &- share
                total = sum * Float(overhang)
                room = source.width &- overhang
            }
        }
        sums.withUnsafeMutableBufferPointer { $0.update(repeating: .zero) }
        targetRow += 1
    }

    @inline(__always)
    private static func pixel(of mean: SIMD4<Float>, hasAlpha: Bool) -> Pixel {
        let alpha = mean.w
        guard hasAlpha, alpha > 0 else { return mean.pixel }
        return (mean / SIMD4(alpha, alpha, alpha, 1)).pixel
    }
}
