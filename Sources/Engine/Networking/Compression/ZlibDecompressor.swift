import CZlib
import Support

/// Unpacks gzip, and deflate with or without the zlib header that it ought to have.
final class ZlibDecompressor: Decompressor {
    private enum State {
        case beforeHeader
        case inStream
        /// gzip may have another member. Anything else that follows is padding.
        case afterStream
    }

    private static let headerSize: Int = 2
    private static let gzipSignature: [UInt8] = [0x1F, 0x8B]

    private let compression: Compression
    /// zlib keeps this address, so the stream must not move.
    private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)
    private var state: State = .beforeHeader

    init(_ compression: Compression) throws {
        self.compression = compression
        stream.initialize(to: z_stream())
        guard inflate_begin_bare(stream) == Z_OK else { throw Failure("zlib could not start; out of memory?") }
    }

    deinit {
        inflateEnd(stream)
        stream.deallocate()
    }

    var isComplete: Bool { state == .afterStream }

    func unpack(_ input: UnsafeBufferPointer<UInt8>, into output: UnsafeMutableBufferPointer<UInt8>) throws -> Unpacked
    {
        switch state {
        case .beforeHeader:
            guard input.count >= Self.headerSize else { return .nothing }
            if compression == .gzip || Self.hasHeader(input) { inflate_expect_header(stream) }
        case .afterStream:
            guard input.first == Self.gzipSignature.first else { return Unpacked(read: input.count, written: 0) }
            inflate_expect_header(stream)
        case .inStream:
            break
        }
        stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
        stream.pointee.avail_in = UInt32(input.count)
        stream.pointee.next_out = output.baseAddress
        stream.pointee.avail_out = UInt32(output.count)
        switch inflate(stream, Z_NO_FLUSH) {
        case Z_OK, Z_BUF_ERROR: state = .inStream
        case Z_STREAM_END: state = .afterStream
        default: throw compression.damage
        }
        let read = input.count - Int(stream.pointee.avail_in)
        return Unpacked(read: read, written: output.count - Int(stream.pointee.avail_out))
    }

    /// A zlib header names its method in four bits, and is a multiple of 31 (RFC 1950).
    private static func hasHeader(_ input: UnsafeBufferPointer<UInt8>) -> Bool {
        if input.starts(with: gzipSignature) { return true }
        guard let header = input.integer(at: 0, size: headerSize) else { return false }
        return input[0] & 0x0F == Z_DEFLATED && header.isMultiple(of: 31)
    }
}
