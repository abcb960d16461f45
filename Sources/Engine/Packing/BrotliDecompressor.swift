import CBrotli
import Support

package final class BrotliDecompressor: Decompressor {
    private let decoder: OpaquePointer

    package init() throws {
        guard let decoder = BrotliDecoderCreateInstance(nil, nil, nil) else {
            throw Failure("libbrotli could not start; out of memory?")
        }
        self.decoder = decoder
    }

    deinit {
        BrotliDecoderDestroyInstance(decoder)
    }

    package var isComplete: Bool { BrotliDecoderIsFinished(decoder) != 0 }

    package func unpack(_ input: UnsafeBufferPointer<UInt8>, into output: UnsafeMutableBufferPointer<UInt8>) throws
        -> Unpacked
    {
        // Brotli has no checksum, so bytes after the end are the only sign that the end was a false one.
        if isComplete, !input.isEmpty { throw Damage() }
        var nextInput = input.baseAddress
        var unread = input.count
        var nextOutput = output.baseAddress
        var room = output.count
        let result = BrotliDecoderDecompressStream(decoder, &unread, &nextInput, &room, &nextOutput, nil)
        guard result != BROTLI_DECODER_RESULT_ERROR else { throw Damage() }
        return Unpacked(read: input.count - unread, written: output.count - room)
    }
}
