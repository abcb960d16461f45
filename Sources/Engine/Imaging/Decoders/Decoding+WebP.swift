import CPictures
import Foundation
import Support

extension Decoding {
    /// libwebp cannot be interrupted, so it is fed this much at a time.
    private static let bytesPerFeed: Int = 16_384
    /// "RIFF", then the length of all that follows.
    private static let riffHeaderLength: Int = 8
    private static let riffLengthOffset: Int = 4

    func runWebP(on bytes: [UInt8]) throws {
        let promisedLength = bytes.integer(at: Self.riffLengthOffset, size: 4, bigEndian: false)
        guard let promisedLength else { throw cutOff }
        guard isPartial || promisedLength <= bytes.count - Self.riffHeaderLength else { throw cutOff }
        try bytes.withUnsafeBufferPointer { buffer in
            var data = WebPData(bytes: buffer.baseAddress, size: buffer.count)
            let file = isPartial ? WebPDemuxPartial(&data, nil) : WebPDemux(&data)
            guard let file else { throw damaged("it has no frame") }
            defer { WebPDemuxDelete(file) }
            try decodeFirstFrame(of: file)
        }
    }

    private func decodeFirstFrame(of file: OpaquePointer) throws {
        var first = WebPIterator()
        guard WebPDemuxGetFrame(file, 1, &first) != 0 else { throw damaged("it has no frame") }
        let frameSize = PixelSize(Int(first.width), Int(first.height))
        // A frame's alpha comes before its size.
        if isPartial, frameSize.area == 0 { throw cutOff }
        let canvasWidth = WebPDemuxGetI(file, WEBP_FF_CANVAS_WIDTH)
        let canvasHeight = WebPDemuxGetI(file, WEBP_FF_CANVAS_HEIGHT)
        let canvas = PixelSize(Int(canvasWidth), Int(canvasHeight))

        var header = Header(size: canvas)
        header.profile = Self.chunk("ICCP", of: file)
        header.exif = Self.chunk("EXIF", of: file)
        // EXIF follows the pixels, and until then nobody can tell which way up they go.
        let promisesExif = WebPDemuxGetI(file, WEBP_FF_FORMAT_FLAGS) & EXIF_FLAG.rawValue != 0
        if isPartial, promisesExif, header.exif.isEmpty { throw cutOff }
        // The first frame of an animation need not cover the canvas. Only one that does can be scaled by libwebp.
        let coversCanvas = frameSize == canvas
        let decodedSize = coversCanvas ? wantedSize(for: header) : frameSize
        header.workingMemory = first.fragment.memoryToDecode + decodedSize.area * Bitmap.bytesPerPixel
        let target = try accept(header)

        var bitmap = Bitmap(size: decodedSize)
        let arrivedRows = try decode(first.fragment, into: &bitmap)
        let frame = Frame(left: Int(first.x_offset), top: Int(first.y_offset), size: bitmap.size)
        try addRows(of: coversCanvas ? target : canvas, with: frame, arrivedRows: arrivedRows) { x, y in bitmap[x, y] }
    }

    private static func chunk(_ name: String, of file: OpaquePointer) -> [UInt8] {
        var found = WebPChunkIterator()
        guard WebPDemuxGetChunk(file, name, 1, &found) != 0 else { return [] }
        return Array(UnsafeBufferPointer(start: found.chunk.bytes, count: found.chunk.size))
    }

    /// Returns how many of the bitmap's rows there were bytes for.
    private func decode(_ frame: WebPData, into bitmap: inout Bitmap) throws -> Int {
        let size = bitmap.size
        let stride = Int32(bitmap.bytesPerRow)
        var configuration = Self.configuration(for: frame, scaledTo: size)
        return try bitmap.pixels.withUnsafeMutableBytes { pixels in
            let start = pixels.baseAddress?.assumingMemoryBound(to: UInt8.self)
            configuration.output.u.RGBA = WebPRGBABuffer(rgba: start, stride: stride, size: pixels.count)
            // The decoder keeps this pointer.
            return try withUnsafeMutablePointer(to: &configuration) { configuration in
                guard let decoder = WebPIDecode(nil, 0, configuration) else { throw outOfMemory }
                defer { WebPIDelete(decoder) }
                let isComplete = try feed(frame, to: decoder)
                if isComplete { return size.height }
                guard isPartial else { throw cutOff }
                var finishedRows: Int32 = 0
                WebPIDecGetRGB(decoder, &finishedRows, nil, nil, nil)
                return Int(finishedRows)
            }
        }
    }

    private static func configuration(for frame: WebPData, scaledTo size: PixelSize) -> WebPDecoderConfig {
        var configuration = WebPDecoderConfig()
        WebPInitDecoderConfig(&configuration)
        WebPGetFeatures(frame.bytes, frame.size, &configuration.input)
        let storedSize = PixelSize(Int(configuration.input.width), Int(configuration.input.height))
        configuration.options.use_scaling = size == storedSize ? 0 : 1
        configuration.options.scaled_width = Int32(size.width)
        configuration.options.scaled_height = Int32(size.height)
        configuration.output.colorspace = MODE_RGBA
        configuration.output.is_external_memory = 1
        return configuration
    }

    /// Returns whether that was all of the frame.
    private func feed(_ frame: WebPData, to decoder: OpaquePointer) throws -> Bool {
        var fed = 0
        while fed < frame.size {
            try checkpoint()
            fed = min(frame.size, fed + Self.bytesPerFeed)
            errno = 0
            let status = WebPIUpdate(decoder, frame.bytes, fed)
            switch status {
            case VP8_STATUS_OK: return true
            case VP8_STATUS_SUSPENDED: continue
            case VP8_STATUS_OUT_OF_MEMORY: throw outOfMemory
            // libwebp calls any failure in the alpha a fault of the file.
            case _ where errno == ENOMEM: throw outOfMemory
            default: throw damaged("its pixels cannot be read")
            }
        }
        return false
    }
}
