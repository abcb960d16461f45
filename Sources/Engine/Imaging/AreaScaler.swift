/// Shrinks a picture as its rows arrive: each new pixel is the mean of the area it covers.
/// It holds one row of sums, so a huge picture never has to exist whole.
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
        sums = Array(repeating: .zero, count: source == target ? 0 : (source.width + step - 1) / step)
    }

    var isComplete: Bool { sourceRow >= source.height }

    mutating func add(row: UnsafePointer<UInt8>) {
        guard !isComplete else { return }
        defer { sourceRow += step }
        if source == result.size { return copy(row) }
        // In units of 1/height, a source row is `result.size.height` tall and a target row `source.height`.
        let (top, height) = (sourceRow * result.size.height, min(step, source.height - sourceRow) * result.size.height)
        let share = min(height, (targetRow + 1) * source.height - top)
        accumulate(row, weight: Float(share) / Float(source.height))
        guard top + height >= (targetRow + 1) * source.height else { return }
        finishRow()
        if share < height { accumulate(row, weight: Float(height - share) / Float(source.height)) }
    }

    private mutating func copy(_ row: UnsafePointer<UInt8>) {
        let (length, y) = (source.width * 4, sourceRow)
        result.pixels.withUnsafeMutableBytes {
            $0.baseAddress?.advanced(by: y * length).copyMemory(from: row, byteCount: length)
        }
    }

    /// Plain loops over pointers, which the compiler turns into vector code.
    private mutating func accumulate(_ row: UnsafePointer<UInt8>, weight: Float) {
        let (width, hasAlpha) = (sums.count, hasAlpha)
        sums.withUnsafeMutableBufferPointer { sums in
            guard hasAlpha else {
                return sums.withMemoryRebound(to: Float.self) { channels in
                    for index in 0..<width * 4 { channels[index] += Float(row[index]) * weight }
                }
            }
            for x in 0..<width {
                // Weighted by alpha, or the colour of invisible pixels would bleed into their neighbours.
                var pixel = SIMD4<Float>(
                    pixel: UnsafeRawPointer(row).loadUnaligned(fromByteOffset: x &* 4, as: Pixel.self))
                let alpha = pixel.w
                pixel.w = 1
                sums[x] += pixel * (alpha * weight)
            }
        }
    }

    private mutating func finishRow() {

        var (total, room, x) = (SIMD4<Float>.zero, source.width, 0)
        for column in sums.indices {
            let (sum, width) = (sums[column], min(step, source.width - column * step) * result.size.width)
            sums[column] = .zero
            let share = min(width, room)
            total += sum * Float(share)
            room -= share
            guard room == 0 else { continue }
            var mean = total / Float(source.width)
            if hasAlpha, mean.w > 0 { mean /= SIMD4(mean.w, mean.w, mean.w, 1) }
            result[x, targetRow] = mean.pixel
            (total, room, x) = (sum * Float(width - share), source.width - (width - share), x + 1)
        }
        targetRow += 1
    }
}
