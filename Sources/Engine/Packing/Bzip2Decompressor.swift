import CPackers
import Support

package final class Bzip2Decompressor: Decompressor {
    package private(set) var isComplete: Bool = false
    private let library: bzip2_library = bzip2_load()
    /// libbz2 keeps this address, so the stream must not move.
    private let stream: UnsafeMutablePointer<bz_stream> = .allocate(capacity: 1)
    private var isDamaged: Bool = false

    package init() throws {
        stream.initialize(to: bz_stream())
        guard library.code != nil else { throw Failure("bzip2 needs libbz2; install libbz2-1.0") }
        try beginStream()
    }

    deinit {
        _ = library.end?(stream)
        stream.deallocate()
    }

    package func unpack(_ input: UnsafeBufferPointer<UInt8>, into output: UnsafeMutableBufferPointer<UInt8>) throws
        -> Unpacked
    {
        if isDamaged { throw Damage() }
        if isComplete {
            // pbzip2 writes one stream after another.
            if input.isEmpty { return .nothing }
            _ = library.end(stream)
            try beginStream()
        }
        let source = UnsafeMutableRawPointer(mutating: input.baseAddress)
        stream.pointee.next_in = source?.assumingMemoryBound(to: CChar.self)
        stream.pointee.avail_in = UInt32(input.count)
        stream.pointee.next_out = UnsafeMutableRawPointer(output.baseAddress)?.assumingMemoryBound(to: CChar.self)
        stream.pointee.avail_out = UInt32(output.count)
        switch library.code(stream) {
        case BZ_OK: break
        case BZ_STREAM_END: isComplete = true
        default: isDamaged = true
        }
        let written = output.count - Int(stream.pointee.avail_out)
        if isDamaged, written == 0 { throw Damage() }
        return Unpacked(read: input.count - Int(stream.pointee.avail_in), written: written)
    }

    private func beginStream() throws {
        isComplete = false
        guard library.begin(stream, 0, 0) == BZ_OK else { throw Failure("libbz2 could not start; out of memory?") }
    }
}
