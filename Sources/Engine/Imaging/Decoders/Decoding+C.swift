import CCodecs
import Support

extension Decoding {
    typealias CDecoder = (UnsafePointer<UInt8>?, Int, UnsafePointer<codec_sink>?) -> codec_result

    /// Runs one of the decoders that are written in C.
    func run(_ decode: CDecoder, on bytes: [UInt8]) throws {
        var sink = makeSink()
        let result = decode(bytes, bytes.count, &sink)
        if let interruption { throw interruption }
        let message = withUnsafeBytes(of: result.message) { String(nullTerminated: $0) }
        switch result.status {
        case CODEC_DONE:
            return
        case CODEC_CUT_OFF:
            if !isPartial { throw cutOff }
        case CODEC_UNAVAILABLE:
            throw Failure("\(format.rawValue) needs libheif, which is not installed (Debian: libheif1)")
        case CODEC_REFUSED:
            throw Failure(message.trimmed)
        case CODEC_OUT_OF_MEMORY:
            throw outOfMemory
        default:
            throw damaged(message)
        }
    }

    /// A C callback can capture nothing, so each finds this decoding again through the context.
    private func makeSink() -> codec_sink {
        var sink = codec_sink()
        sink.context = Unmanaged.passUnretained(self).toOpaque()
        sink.is_partial = isPartial
        sink.header = { context, header, width, height in
            Decoding.attempt(context) { decoding in
                guard let header, let width, let height else { return }
                let target = try decoding.accept(Header(header.pointee))
                width.pointee = Int32(target.width)
                height.pointee = Int32(target.height)
            }
        }
        sink.begin_rows = { context, width, height, step in
            Decoding.attempt(context) { decoding in
                decoding.beginRows(of: PixelSize(Int(width), Int(height)), step: Int(step))
            }
        }
        sink.row = { context, row in
            Decoding.attempt(context) { decoding in
                guard let row else { return }
                try decoding.add(row: row)
            }
        }
        sink.keep_going = { context in
            Decoding.attempt(context) { decoding in
                try decoding.checkpoint()
            }
        }
        sink.grain = { context, divisor in
            Decoding.attempt(context) { decoding in
                decoding.grain = Int(divisor)
            }
        }
        return sink
    }

    /// An error cannot be thrown through C. It is kept, and false tells the decoder to stop.
    private static func attempt(_ context: UnsafeMutableRawPointer?, _ body: (Decoding) throws -> Void) -> Bool {
        guard let context else { return false }
        let decoding = Unmanaged<Decoding>.fromOpaque(context).takeUnretainedValue()
        do {
            try body(decoding)
            return true
        } catch {
            decoding.interruption = error
            return false
        }
    }
}

extension Decoding.Header {
    fileprivate init(_ header: codec_header) {
        self.init(size: PixelSize(Int(header.width), Int(header.height)))
        switch header.colours {
        case CODEC_CMYK: colours = .cmyk
        case CODEC_GREY: colours = .grey
        default: colours = .rgb
        }
        hasAlpha = header.has_alpha
        // An absurd size in a header can come through as negative.
        workingMemory = max(0, header.working_memory)
        memoryFreedBeforeRows = max(0, header.memory_freed_before_rows)
        profile = Array(UnsafeBufferPointer(start: header.profile, count: header.profile_count))
        exif = Array(UnsafeBufferPointer(start: header.exif, count: header.exif_count))
    }
}
