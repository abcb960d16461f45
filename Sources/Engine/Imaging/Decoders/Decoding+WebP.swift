import CWebP
import CWebPDemux
import Foundation
import Support

/// What libwebp is to make of a frame.
private struct WebPPlan {
    /// The part of the frame that it decodes.
    let crop: PixelRect
    /// The size that it gives that, and where the result lies among the rows.
    let output: PixelRect
    /// The part of those rows that is wanted.
    let kept: PixelRect
}

extension WebPPlan {
    init(whole frame: PixelRect, keeping part: PixelRect) {
        self.init(crop: PixelRect(size: frame.size), output: frame, kept: part)
    }
}

extension Decoding {
    private static let cropMargin: Int = 2
    /// libwebp cannot be interrupted, so it is fed this much at a time.
    private static let bytesPerFeed: Int = 16_384
    /// "RIFF", then the length of all that follows.
    private static let riffHeaderLength: Int = 8
    private static let riffLengthOffset: Int = 4

    func runWebP(on bytes: [UInt8]) throws {
        let promisedLength = bytes.integer(at: Self.riffLengthOffset, size: 4, bigEndian: false)
        guard let promisedLength else { throw format.cutOff }
        guard isPartial || promisedLength <= bytes.count - Self.riffHeaderLength else { throw format.cutOff }
        try bytes.withUnsafeBufferPointer { buffer in
            var data = WebPData(bytes: buffer.baseAddress, size: buffer.count)
            let file = isPartial ? WebPDemuxPartial(&data, nil) : WebPDemux(&data)
            guard let file else { throw format.damaged("it has no frame") }
            defer { WebPDemuxDelete(file) }
            try decodeFirstFrame(of: file)
        }
    }

    private func decodeFirstFrame(of file: OpaquePointer) throws {
        var first = WebPIterator()
        guard WebPDemuxGetFrame(file, 1, &first) != 0 else { throw format.damaged("it has no frame") }
        let frameSize = PixelSize(Int(first.width), Int(first.height))
        // A frame's alpha comes before its size.
        if isPartial, frameSize.area == 0 { throw format.cutOff }
        let canvasWidth = WebPDemuxGetI(file, WEBP_FF_CANVAS_WIDTH)
        let canvasHeight = WebPDemuxGetI(file, WEBP_FF_CANVAS_HEIGHT)
        let canvas = PixelSize(Int(canvasWidth), Int(canvasHeight))

        var header = Header(size: canvas)
        header.profile = Self.chunk("ICCP", of: file)
        header.exif = Self.chunk("EXIF", of: file)
        // EXIF follows the pixels, and until then nobody can tell which way up they go.
        let promisesExif = WebPDemuxGetI(file, WEBP_FF_FORMAT_FLAGS) & EXIF_FLAG.rawValue != 0
        if isPartial, promisesExif, header.exif.isEmpty { throw format.cutOff }
        isAnimated = WebPDemuxGetI(file, WEBP_FF_FRAME_COUNT) > 1

        // The first frame of an animation need not cover the canvas. libwebp can crop and scale only one that does.
        let frame = PixelRect(left: Int(first.x_offset), top: Int(first.y_offset), size: frameSize)
        let plan = frameSize == canvas ? plan(for: header) : WebPPlan(whole: frame, keeping: wantedPart(for: header))
        header.workingMemory = first.fragment.memoryToDecode + plan.output.size.area * Bitmap.bytesPerPixel
        try accept(header)

        var bitmap = Bitmap(size: plan.output.size)
        let arrivedRows = try decode(plan.crop, of: first.fragment, into: &bitmap)
        beginRows(keeping: plan.kept)
        let rows = PixelSize(plan.kept.right, plan.kept.bottom)
        try addRows(with: plan.output, on: rows, arrivedRows: arrivedRows) { x, y in bitmap[x, y] }
    }

    private func plan(for header: Header) -> WebPPlan {
        let part = wantedPart(for: header)
        let size = wantedSize(for: header)
        if size != part.size { return WebPPlan(crop: part, output: PixelRect(size: size), kept: PixelRect(size: size)) }
        // libwebp starts a crop at an even pixel, and colour is smoothed across pixels, so it is given a margin.
        let left = max(0, part.left - part.left % 2 - Self.cropMargin)
        let top = max(0, part.top - part.top % 2 - Self.cropMargin)
        let right = min(header.size.width, part.right + Self.cropMargin)
        let bottom = min(header.size.height, part.bottom + Self.cropMargin)
        let crop = PixelRect(left: left, top: top, size: PixelSize(right - left, bottom - top))
        return WebPPlan(crop: crop, output: crop, kept: part)
    }

    static func chunk(_ name: String, of file: OpaquePointer) -> [UInt8] {
        var found = WebPChunkIterator()
        guard WebPDemuxGetChunk(file, name, 1, &found) != 0 else { return [] }
        return Array(UnsafeBufferPointer(start: found.chunk.bytes, count: found.chunk.size))
    }

    /// Returns how many of the bitmap's rows there were bytes for.
    private func decode(_ crop: PixelRect, of frame: WebPData, into bitmap: inout Bitmap) throws -> Int {
        let size = bitmap.size
        let stride = Int32(bitmap.bytesPerRow)
        var configuration = Self.configuration(for: crop, of: frame, scaledTo: size)
        return try bitmap.pixels.withUnsafeMutableBytes { pixels in
            let start = pixels.baseAddress?.assumingMemoryBound(to: UInt8.self)
            configuration.output.u.RGBA = WebPRGBABuffer(rgba: start, stride: stride, size: pixels.count)
            // The decoder keeps this pointer.
            return try withUnsafeMutablePointer(to: &configuration) { configuration in
                guard let decoder = WebPIDecode(nil, 0, configuration) else { throw format.outOfMemory }
                defer { WebPIDelete(decoder) }
                let isComplete = try feed(frame, to: decoder)
                if isComplete { return size.height }
                guard isPartial else { throw format.cutOff }
                var finishedRows: Int32 = 0
                WebPIDecGetRGB(decoder, &finishedRows, nil, nil, nil)
                return Int(finishedRows)
            }
        }
    }

    private static func configuration(for crop: PixelRect, of frame: WebPData, scaledTo size: PixelSize)
        -> WebPDecoderConfig
    {
        var configuration = WebPDecoderConfig()
        WebPInitDecoderConfig(&configuration)
        WebPGetFeatures(frame.bytes, frame.size, &configuration.input)
        let storedSize = PixelSize(Int(configuration.input.width), Int(configuration.input.height))
        configuration.options.use_cropping = crop.size == storedSize ? 0 : 1
        configuration.options.crop_left = Int32(crop.left)
        configuration.options.crop_top = Int32(crop.top)
        configuration.options.crop_width = Int32(crop.size.width)
        configuration.options.crop_height = Int32(crop.size.height)
        configuration.options.use_scaling = size == crop.size ? 0 : 1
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
            case VP8_STATUS_OUT_OF_MEMORY: throw format.outOfMemory
            // libwebp calls any failure in the alpha a fault of the file.
            case _ where errno == ENOMEM: throw format.outOfMemory
            default: throw format.damaged("its pixels cannot be read")
            }
        }
        return false
    }
}
