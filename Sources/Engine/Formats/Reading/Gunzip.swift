import CZlib
import Support

/// Unpacks gzip, which may be several members one after another.
final class Gunzip: Conversion {
    private enum State {
        case inMember
        case betweenMembers
        case damaged
    }

    static let signature: [UInt8] = [0x1F, 0x8B]
    /// Unpacked at a time, so that a small file cannot fill memory in one step.
    private static let chunk: Int = 256 * 1024

    let input: ListInput
    /// zlib keeps this address, so the stream must not move.
    private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)
    private var state: State = .inMember

    init(_ input: ListInput) {
        self.input = input
        stream.initialize(to: z_stream())
        inflate_begin_gzip(stream)
    }

    deinit {
        inflateEnd(stream)
        stream.deallocate()
    }

    func convert() throws -> [UInt8] {
        let bytes = [UInt8](unsafeUninitializedCapacity: Self.chunk) { output, count in
            count = unpack(into: output)
        }
        // What came before the damage is delivered first.
        if state == .damaged, bytes.isEmpty { throw Failure("the gzip data is damaged") }
        return bytes
    }

    func checkEnd() throws {
        guard state == .betweenMembers else { throw Failure("the gzip data is cut off") }
    }

    /// Returns how many bytes it wrote.
    private func unpack(into output: UnsafeMutableBufferPointer<UInt8>) -> Int {
        stream.pointee.next_out = output.baseAddress
        stream.pointee.avail_out = UInt32(output.count)
        while state != .damaged, stream.pointee.avail_out > 0 {
            if state == .betweenMembers { skipPadding() }
            let status = inflatePending()
            let needsMoreInput = status == Z_BUF_ERROR
            if needsMoreInput { break }
            switch status {
            case Z_OK:
                state = .inMember
            case Z_STREAM_END:
                state = .betweenMembers
                inflateReset(stream)
            default:
                state = .damaged
            }
        }
        return output.count - Int(stream.pointee.avail_out)
    }

    /// Tapes and some tools pad the end with zeros.
    private func skipPadding() {
        let zeros = input.pending.prefix { $0 == 0 }
        input.consume(zeros.count)
    }

    /// Returns zlib's status.
    private func inflatePending() -> Int32 {
        let packed = input.pending
        stream.pointee.next_in = UnsafeMutablePointer(mutating: packed.baseAddress?.assumingMemoryBound(to: UInt8.self))
        stream.pointee.avail_in = UInt32(packed.count)
        let status = inflate(stream, Z_NO_FLUSH)
        input.consume(packed.count - Int(stream.pointee.avail_in))
        return status
    }
}
