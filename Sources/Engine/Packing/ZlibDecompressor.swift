import CZlib
import Support

/// Unpacks deflate, in any of its wrappings.
package final class ZlibDecompressor: Decompressor {
    package enum Wrapping {
        /// Members one after another. Only zeros may follow them, as on a tape.
        case gzipFile
        /// Any bytes may follow the last member.
        case gzipReply
        /// With or without the zlib header that it ought to have.
        case deflateReply
        case bare
    }

    private enum State {
        case beforeHeader
        case inStream
        case afterStream
        case damaged
    }

    static let gzipSignature: [UInt8] = [0x1F, 0x8B]
    private static let headerSize: Int = 2

    private let wrapping: Wrapping
    /// zlib keeps this address, so the stream must not move.
    private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)
    private var state: State

    package init(_ wrapping: Wrapping) throws {
        self.wrapping = wrapping
        state = wrapping == .bare ? .inStream : .beforeHeader
        stream.initialize(to: z_stream())
        guard inflate_begin_bare(stream) == Z_OK else { throw Failure("zlib could not start; out of memory?") }
    }

    deinit {
        inflateEnd(stream)
        stream.deallocate()
    }

    package var isComplete: Bool { state == .afterStream }

    package func unpack(_ input: UnsafeBufferPointer<UInt8>, into output: UnsafeMutableBufferPointer<UInt8>) throws
        -> Unpacked
    {
        switch state {
        case .beforeHeader:
            guard input.count >= Self.headerSize else { return .nothing }
            if wrapping != .deflateReply || Self.hasHeader(input) { inflate_expect_header(stream) }
        case .afterStream:
            guard input.first == Self.gzipSignature.first else { return try skip(padding: input) }
            inflate_expect_header(stream)
        case .inStream: break
        case .damaged: throw Damage()
        }

        stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
        stream.pointee.avail_in = UInt32(input.count)
        stream.pointee.next_out = output.baseAddress
        stream.pointee.avail_out = UInt32(output.count)
        switch inflate(stream, Z_NO_FLUSH) {
        case Z_OK, Z_BUF_ERROR: state = .inStream
        case Z_STREAM_END: state = .afterStream
        default: state = .damaged
        }
        let written = output.count - Int(stream.pointee.avail_out)
        if state == .damaged, written == 0 { throw Damage() }
        return Unpacked(read: input.count - Int(stream.pointee.avail_in), written: written)
    }

    private func skip(padding: UnsafeBufferPointer<UInt8>) throws -> Unpacked {
        guard wrapping == .gzipFile, !padding.isEmpty else { return Unpacked(read: padding.count, written: 0) }
        let zeros = padding.prefix { $0 == 0 }
        guard !zeros.isEmpty else { throw Damage() }
        return Unpacked(read: zeros.count, written: 0)
    }

    /// A zlib header names its method in four bits, and is a multiple of 31 (RFC 1950).
    private static func hasHeader(_ input: UnsafeBufferPointer<UInt8>) -> Bool {
        if input.starts(with: gzipSignature) { return true }
        guard let header = input.integer(at: 0, size: headerSize) else { return false }
        return input[0] & 0x0F == Z_DEFLATED && header.isMultiple(of: 31)
    }
}
