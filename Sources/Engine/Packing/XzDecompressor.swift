import CPackers
import Support

package final class XzDecompressor: Decompressor {
    package private(set) var isComplete: Bool = false
    private let library: xz_library = xz_load()
    private var stream: lzma_stream = lzma_stream()
    private var isDamaged: Bool = false

    package init() throws {
        guard library.code != nil else { throw Failure("xz needs liblzma; install liblzma5") }
        try beginStream()
    }

    deinit {
        library.end?(&stream)
    }

    package func unpack(_ input: UnsafeBufferPointer<UInt8>, into output: UnsafeMutableBufferPointer<UInt8>) throws
        -> Unpacked
    {
        if isDamaged { throw Damage() }
        if isComplete {
            // Zeros may follow a stream, and so may another.
            let zeros = input.prefix { $0 == 0 }
            if input.isEmpty || !zeros.isEmpty { return Unpacked(read: zeros.count, written: 0) }
            try beginStream()
        }
        stream.next_in = input.baseAddress
        stream.avail_in = input.count
        stream.next_out = output.baseAddress
        stream.avail_out = output.count
        switch library.code(&stream, LZMA_RUN) {
        case LZMA_OK, LZMA_BUF_ERROR: break
        case LZMA_STREAM_END: isComplete = true
        case LZMA_MEMLIMIT_ERROR: throw Limits.windowTooLarge
        default: isDamaged = true
        }
        let written = output.count - stream.avail_out
        if isDamaged, written == 0 { throw Damage() }
        return Unpacked(read: input.count - stream.avail_in, written: written)
    }

    private func beginStream() throws {
        isComplete = false
        let status = library.begin(&stream, UInt64(Limits.windowBytes), 0)
        guard status == LZMA_OK else { throw Failure("liblzma could not start; out of memory?") }
    }
}
