import CCodecs
import Platform
import Support

extension Bitmap {
    private typealias Encoder = (_ pixels: UnsafePointer<UInt8>, _ output: UnsafePointer<codec_output>) -> Bool

    /// JPEG has no transparency, so that shows white.
    package func jpeg(quality: Int = 90, progressive: Bool = false, checkpoint: @escaping Checkpoint = {}) throws
        -> [UInt8]
    {
        let longestSide = Int(CODEC_LONGEST_JPEG_SIDE)
        guard size.fits(in: PixelSize(longestSide, longestSide)) else {
            let limit = "the limit of \(Format.count(longestSide)) pixels a side for a JPEG"
            throw Failure("\(size) is over \(limit); try --convert png, or --size")
        }
        return try overWhite().encoded(checkpoint: checkpoint) { pixels, output in
            codec_encode_jpeg(pixels, Int32(size.width), Int32(size.height), Int32(quality), progressive, output)
        }
    }

    package func png(quickly: Bool = false, checkpoint: @escaping Checkpoint = {}) throws -> [UInt8] {
        try encoded(checkpoint: checkpoint) { pixels, output in
            codec_encode_png(pixels, Int32(size.width), Int32(size.height), quickly, output)
        }
    }

    private func overWhite() throws -> Bitmap {
        guard pixels.contains(where: { $0.w != Pixel.opaque }) else { return self }
        try MemoryCap.require(size.area * Self.bytesPerPixel, to: "encode \(size)")
        let white: UInt8 = 255
        var opaque = self
        opaque.flatten { _, _ in white }
        return opaque
    }

    private func encoded(checkpoint: @escaping Checkpoint, by encode: Encoder) throws -> [UInt8] {
        guard size.area > 0 else { throw Failure("a picture of \(size) cannot be encoded") }
        let file = GrowingFile(task: "encode \(size)", checkpoint: checkpoint)
        var output = file.makeOutput()
        var isEncoded = false
        withBytes { pixels in
            isEncoded = encode(pixels, &output)
        }
        if let interruption = file.interruption { throw interruption }
        // Given pixels of a size within the limits, an encoder has no other way to fail.
        guard isEncoded else { throw Failure.outOfMemory(to: file.task) }
        return file.bytes
    }
}

/// What an encoder has written so far. Each write is a chance to stop.
private final class GrowingFile {
    let task: String
    private(set) var bytes: [UInt8] = []
    /// What a write threw, kept while C code unwinds.
    private(set) var interruption: (any Error)?
    private let checkpoint: Checkpoint

    init(task: String, checkpoint: @escaping Checkpoint) {
        self.task = task
        self.checkpoint = checkpoint
    }

    /// A C callback can capture nothing, so it finds this file again through the context.
    func makeOutput() -> codec_output {
        codec_output(context: Unmanaged.passUnretained(self).toOpaque()) { context, start, count in
            guard let context else { return false }
            let file = Unmanaged<GrowingFile>.fromOpaque(context).takeUnretainedValue()
            return file.append(UnsafeRawBufferPointer(start: start, count: count))
        }
    }

    /// False tells the encoder to stop.
    private func append(_ more: UnsafeRawBufferPointer) -> Bool {
        do {
            try checkpoint()
            try bytes.makeRoom(for: more.count, to: task)
            bytes += more
            return true
        } catch {
            interruption = error
            return false
        }
    }
}
