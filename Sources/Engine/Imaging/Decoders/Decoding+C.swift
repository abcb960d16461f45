import CCodecs
import Support

extension Decoding {
    /// Runs one of the decoders that are written in C.
    func run(_ decode: (UnsafePointer<UInt8>?, Int, UnsafePointer<codec_sink>?) -> codec_result, on bytes: [UInt8])
        throws
    {
        var sink = codec_sink(
            context: Unmanaged.passUnretained(self).toOpaque(),
            header: { context, header, width, height in
                Decoding.attempt(context) { decoding in
                    guard let header else { return }
                    let target = try decoding.accept(Header(header.pointee))
                    width?.pointee = Int32(target.width)
                    height?.pointee = Int32(target.height)
                }
            },
            begin_rows: { context, width, height, step in
                Decoding.attempt(context) { $0.beginRows(of: PixelSize(Int(width), Int(height)), step: Int(step)) }
            },
            row: { context, row in Decoding.attempt(context) { try row.map($0.add) } },
            keep_going: { context in Decoding.attempt(context) { try $0.checkpoint() } })
        let result = decode(bytes, bytes.count, &sink)
        if let interruption { throw interruption }
        if result.status == CODEC_CUT_OFF { throw cutOff }
        if result.status == CODEC_UNAVAILABLE {
            throw Failure("\(format.rawValue) needs libheif, which is not installed (Debian: libheif1)")
        }
        guard result.status == CODEC_DONE else {
            throw damaged(withUnsafeBytes(of: result.message) { String(utf8: $0.prefix { $0 != 0 }) })
        }
    }

    private static func attempt(_ context: UnsafeMutableRawPointer?, _ body: (Decoding) throws -> Void?) -> Bool {
        guard let decoding = context.map({ Unmanaged<Decoding>.fromOpaque($0).takeUnretainedValue() }) else {
            return false
        }
        do { try body(decoding) } catch { decoding.interruption = error }
        return decoding.interruption == nil
    }
}

extension Decoding.Header {
    fileprivate init(_ header: codec_header) {
        self.init(
            size: PixelSize(Int(header.width), Int(header.height)),
            colours: header.colours == CODEC_CMYK ? .cmyk : header.colours == CODEC_GREY ? .grey : .rgb,
            hasAlpha: header.has_alpha, workingMemory: max(0, header.working_memory),
            profile: Array(UnsafeBufferPointer(start: header.profile, count: header.profile_count)),
            exif: Array(UnsafeBufferPointer(start: header.exif, count: header.exif_count)))
    }
}
