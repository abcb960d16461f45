import CPictures
import Support

extension Decoding {
    /// libwebp cannot be interrupted, so it is fed this much at a time.
    private static let webPChunk: Int = 1 << 14

    func runWebP(on bytes: [UInt8]) throws {
        guard let length = bytes.integer(at: 4, size: 4, bigEndian: false), length <= bytes.count - 8 else {
            throw cutOff
        }
        try bytes.withUnsafeBufferPointer { buffer in
            var data = WebPData(bytes: buffer.baseAddress, size: buffer.count)
            var frame = WebPIterator()
            let file = WebPDemux(&data)
            defer { WebPDemuxDelete(file) }
            guard file != nil, WebPDemuxGetFrame(file, 1, &frame) != 0 else { throw damaged("it has no frame") }
            let canvas = PixelSize(
                Int(WebPDemuxGetI(file, WEBP_FF_CANVAS_WIDTH)), Int(WebPDemuxGetI(file, WEBP_FF_CANVAS_HEIGHT)))
            let size = PixelSize(Int(frame.width), Int(frame.height))
            let target = try accept(
                Header(
                    size: canvas, workingMemory: size.area * 4, profile: Self.chunk("ICCP", of: file),
                    exif: Self.chunk("EXIF", of: file)))
            // The first frame of an animation need not cover the canvas.
            let bitmap = try decode(frame.fragment, to: size == canvas ? target : size)
            try addRows(
                of: size == canvas ? target : canvas, frameAt: (Int(frame.x_offset), Int(frame.y_offset)),
                size: bitmap.size
            ) { bitmap[$0, $1] }
        }
    }

    private static func chunk(_ name: String, of file: OpaquePointer?) -> [UInt8] {
        var found = WebPChunkIterator()
        guard WebPDemuxGetChunk(file, name, 1, &found) != 0 else { return [] }
        return Array(UnsafeBufferPointer(start: found.chunk.bytes, count: found.chunk.size))
    }

    private func decode(_ frame: WebPData, to size: PixelSize) throws -> Bitmap {
        var bitmap = Bitmap(size: size)
        var configuration = WebPDecoderConfig()
        WebPInitDecoderConfig(&configuration)
        WebPGetFeatures(frame.bytes, frame.size, &configuration.input)
        (configuration.options.scaled_width, configuration.options.scaled_height) = (
            Int32(size.width), Int32(size.height)
        )
        configuration.options.use_scaling =
            size == PixelSize(Int(configuration.input.width), Int(configuration.input.height)) ? 0 : 1
        configuration.output.colorspace = MODE_RGBA
        configuration.output.is_external_memory = 1
        try bitmap.pixels.withUnsafeMutableBytes { pixels in
            configuration.output.u.RGBA = WebPRGBABuffer(
                rgba: pixels.baseAddress?.assumingMemoryBound(to: UInt8.self), stride: Int32(size.width * 4),
                size: pixels.count)
            try withUnsafeMutablePointer(to: &configuration) { configuration in
                let decoder = WebPIDecode(nil, 0, configuration)
                defer { WebPIDelete(decoder) }
                var (status, fed) = (VP8_STATUS_SUSPENDED, 0)
                while status == VP8_STATUS_SUSPENDED, fed < frame.size {
                    try checkpoint()
                    fed = min(frame.size, fed + Self.webPChunk)
                    status = WebPIUpdate(decoder, frame.bytes, fed)
                }
                guard status == VP8_STATUS_OK else {
                    throw status == VP8_STATUS_SUSPENDED ? cutOff : damaged("its pixels cannot be read")
                }
            }
        }
        return bitmap
    }
}
