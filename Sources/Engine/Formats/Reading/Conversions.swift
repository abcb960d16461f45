import CZlib
import Foundation
import Support

extension ListInput {
    /// Reads enough to tell the format by.
    func sampleStart() throws {
        try sample(
            until: { $0.count >= 4096 },
            willDo: { $0.count >= 8 && ($0.find("\n") != nil || $0.count >= 64) && !$0.trimmed.has("<") })
    }

    func unpacked() throws -> ListInput {
        var input = self
        // A packed file that a server packs again has two layers.
        for _ in 0..<2 where input.pending.starts(with: [0x1F, 0x8B]) { input = try input.converted(by: Gunzip(input)) }
        return input
    }

    /// Converts UTF-16 and UTF-32, and lines that end in a bare carriage return. Single bytes are left to each field.
    func asUTF8(byteOrderMark: inout [UInt8]) throws -> ListInput {
        var input = self
        let zeros = pending.prefix(4).map { $0 == 0 }
        if pending.starts(with: [0xEF, 0xBB, 0xBF]) {
            byteOrderMark = Array(pending.prefix(3))
            consume(3)
        } else if pending.starts(with: [0xFF, 0xFE, 0, 0]) || pending.starts(with: [0, 0, 0xFE, 0xFF]) {
            input = try converted(from: "UTF-32")
        } else if pending.starts(with: [0xFF, 0xFE]) || pending.starts(with: [0xFE, 0xFF]) {
            input = try converted(from: "UTF-16")
        } else if zeros == [false, true, false, true] || zeros == [true, false, true, false] {
            input = try converted(from: zeros[0] ? "UTF-16BE" : "UTF-16LE")
        }
        let start = input.pending
        guard start.find("\0") == nil,
            start.count(of: "\r") > 2 * start.count(of: "\n") + (start.last?.is("\r") == true ? 1 : 0)
        else { return input }
        return try input.converted(by: CarriageReturns(input))
    }

    func converted(from encoding: String) throws -> ListInput {
        try converted(by: Transcoder(self, from: encoding))
    }

    func converted(by conversion: some ByteSource) throws -> ListInput {
        let input = ListInput(conversion)
        input.beforeWaiting = beforeWaiting
        try input.sampleStart()
        return input
    }
}

/// A source that makes its bytes from another's.
protocol Conversion: ByteSource {
    var input: ListInput { get }
    /// Converts some of what is pending. Empty if it needs more first.
    func convert() throws -> [UInt8]
    /// Throws if the input should not have ended here.
    func checkEnd() throws
}

extension Conversion {
    func read() throws -> [UInt8] {
        repeat {
            let bytes = try convert()
            if !bytes.isEmpty { return bytes }
        } while try input.fill()
        try checkEnd()
        return []
    }

    func isReady(by deadline: Seconds) -> Bool { input.pending.count > 1024 || input.hasMore(by: deadline) }
}

private final class Gunzip: Conversion {
    let input: ListInput
    private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)
    private var isBetweenMembers: Bool = false
    private var isDamaged: Bool = false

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
        let bytes = [UInt8](unsafeUninitializedCapacity: 1 << 18) { output, count in
            (stream.pointee.next_out, stream.pointee.avail_out) = (output.baseAddress, UInt32(output.count))
            while !isDamaged, stream.pointee.avail_out > 0 {
                // Tapes and some tools pad the end with zeros.
                if isBetweenMembers { input.consume(input.pending.prefix { $0 == 0 }.count) }
                let packed = input.pending
                stream.pointee.next_in = UnsafeMutablePointer(
                    mutating: packed.baseAddress?.assumingMemoryBound(to: UInt8.self))
                stream.pointee.avail_in = UInt32(packed.count)
                let status = inflate(stream, Z_NO_FLUSH)
                input.consume(packed.count - Int(stream.pointee.avail_in))
                if status == Z_BUF_ERROR { break }
                isBetweenMembers = status == Z_STREAM_END
                if isBetweenMembers { inflateReset(stream) } else { isDamaged = status != Z_OK }
            }
            count = output.count - Int(stream.pointee.avail_out)
        }
        if isDamaged, bytes.isEmpty { throw Failure("the gzip data is damaged") }
        return bytes
    }

    func checkEnd() throws {
        if !isBetweenMembers { throw Failure("the gzip data is cut off") }
    }
}

private final class Transcoder: Conversion {
    let input: ListInput
    private let encoding: String
    private let converter: iconv_t?

    init(_ input: ListInput, from encoding: String) throws {
        let converter = iconv_open("UTF-8", encoding)
        guard Int(bitPattern: converter) != -1 else { throw Failure("the encoding \(encoding) is not known") }
        (self.input, self.encoding, self.converter) = (input, encoding, converter)
    }

    deinit {
        iconv_close(converter)
    }

    func convert() throws -> [UInt8] {
        let source = input.pending
        guard !source.isEmpty else { return [] }
        return [UInt8](unsafeUninitializedCapacity: source.count * 4 + 4) { output, count in
            var from = UnsafeMutablePointer(mutating: source.baseAddress?.assumingMemoryBound(to: CChar.self))
            var into = UnsafeMutableRawPointer(output.baseAddress)?.assumingMemoryBound(to: CChar.self)
            var (unread, room) = (source.count, output.count - 3)
            let isInvalid = iconv(converter, &from, &unread, &into, &room) < 0 && errno == EILSEQ
            count = output.count - 3 - room
            if isInvalid { count = output[count...].initialize(fromContentsOf: "\u{FFFD}".utf8) }
            let unit = encoding.hasPrefix("UTF-16") ? 2 : encoding.hasPrefix("UTF-32") ? 4 : 1
            input.consume(source.count - unread + (isInvalid ? min(unit, unread) : 0))
        }
    }

    func checkEnd() throws {
        if !input.pending.isEmpty { throw Failure("the \(encoding) text is cut off") }
    }
}

private final class CarriageReturns: Conversion {
    let input: ListInput

    init(_ input: ListInput) {
        self.input = input
    }

    func convert() -> [UInt8] {
        defer { input.consume(input.pending.count) }
        return input.pending.map { $0.is("\r") ? 0x0A : $0 }
    }

    func checkEnd() {}
}
