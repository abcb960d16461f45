import CZstd
import Support

package final class ZstdDecompressor: Decompressor {
    package private(set) var isComplete: Bool = false
    private let stream: OpaquePointer

    package init() throws {
        guard let stream = ZSTD_createDStream() else { throw Failure("libzstd could not start; out of memory?") }
        self.stream = stream
        ZSTD_DCtx_setParameter(stream, ZSTD_d_windowLogMax, Int32(Limits.windowBytes.trailingZeroBitCount))
    }

    deinit {
        ZSTD_freeDStream(stream)
    }

    package func unpack(_ input: UnsafeBufferPointer<UInt8>, into output: UnsafeMutableBufferPointer<UInt8>) throws
        -> Unpacked
    {
        // A further call would begin another frame.
        if isComplete, input.isEmpty { return .nothing }
        var source = ZSTD_inBuffer(src: input.baseAddress, size: input.count, pos: 0)
        var target = ZSTD_outBuffer(dst: output.baseAddress, size: output.count, pos: 0)
        let stillToCome = ZSTD_decompressStream(stream, &target, &source)
        if ZSTD_getErrorCode(stillToCome) == ZSTD_error_frameParameter_windowTooLarge { throw Limits.windowTooLarge }
        guard ZSTD_isError(stillToCome) == 0 else { throw Damage() }
        isComplete = stillToCome == 0
        return Unpacked(read: source.pos, written: target.pos)
    }
}
