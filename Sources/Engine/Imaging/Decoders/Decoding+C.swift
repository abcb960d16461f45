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
            if !isPartial { throw format.cutOff }
        case CODEC_LACKS_LIBRARY where format == .tiff:
            throw format.lacking("libtiff", package: "libtiff6")
        case CODEC_LACKS_LIBRARY:
            throw format.lacking("libheif", package: "libheif1")
        case CODEC_LACKS_PLUGIN:
            let decoder = format == .avif ? "dav1d" : "libde265"
            throw format.lacking("a decoder for libheif", package: "libheif-plugin-" + decoder)
        case CODEC_REFUSED:
            throw Failure(message.trimmed)
        case CODEC_OUT_OF_MEMORY:
            throw format.outOfMemory
        default:
            throw format.damaged(message.isEmpty ? "its pixels cannot be read" : message)
        }
    }

    /// A C callback can capture nothing, so each finds this decoding again through the context.
    private func makeSink() -> codec_sink {
        var sink = codec_sink()
        sink.context = Unmanaged.passUnretained(self).toOpaque()
        sink.is_partial = isPartial
        sink.wants_deep_rows = deepSamples.treatment != .asStored
        sink.header = { context, header, wanted in
            Decoding.attempt(context) { decoding in
                guard let header, let wanted else { return }
                let target = try decoding.accept(Header(header.pointee))
                wanted.pointee = codec_wanted(decoding.wantedPart(for: decoding.header), scaledTo: target)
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
        sink.deep_row = { context, row in
            Decoding.attempt(context) { decoding in
                guard let row else { return }
                try decoding.add(deepRow: row)
            }
        }
        sink.skip_rows = { context, count in
            Decoding.attempt(context) { decoding in
                try decoding.skipRows(Int(count))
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
        isDeep = header.is_deep
        // An absurd size in a header can come through as negative.
        workingMemory = max(0, header.working_memory)
        memoryFreedBeforeRows = max(0, header.memory_freed_before_rows)
        profile = Array(UnsafeBufferPointer(start: header.profile, count: header.profile_count))
        exif = Array(UnsafeBufferPointer(start: header.exif, count: header.exif_count))
        orientation = Orientation(rawValue: Int(header.orientation))
        let tags = header.colour_tags
        colourTags = ColourTags(
            primariesCode: Int(tags.primaries), transferCode: Int(tags.transfer), gamma: tags.gamma,
            chromaticities: withUnsafeBytes(of: tags.chromaticities) { Array($0.bindMemory(to: Double.self)) })
    }
}

extension codec_wanted {
    fileprivate init(_ part: PixelRect, scaledTo target: PixelSize) {
        self.init(
            left: Int32(part.left), top: Int32(part.top), width: Int32(part.size.width),
            height: Int32(part.size.height), scaled_width: Int32(target.width), scaled_height: Int32(target.height))
    }
}
