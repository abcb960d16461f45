import Support

/// A source that makes its bytes from another's.
protocol Conversion: ByteSource {
    var input: ListInput { get }
    /// Converts some of what is pending. Empty if it needs more first.
    func convert() throws -> [UInt8]
    /// Throws if the input should not have ended here.
    func checkEnd() throws
}

extension Conversion {
    /// More pending bytes than this are hardly just the unfinished end of something.
    private static var plentyPending: Int { 1024 }

    func read() throws -> [UInt8] {
        repeat {
            let bytes = try convert()
            if !bytes.isEmpty { return bytes }
        } while try input.fill()
        try checkEnd()
        return []
    }

    func isReady(by deadline: Seconds) -> Bool {
        input.pending.count > Self.plentyPending || input.canFill(by: deadline)
    }
}

/// Turns text of another encoding into UTF-8.
final class EncodingConversion: Conversion {
    let input: ListInput
    private let converter: TextConverter

    init(_ input: ListInput, from encoding: TextEncoding) throws {
        self.input = input
        converter = try TextConverter(from: encoding)
    }

    func convert() -> [UInt8] {
        let (utf8, used) = converter.convert(input.pending)
        input.consume(used)
        return utf8
    }

    func checkEnd() throws {
        guard input.pending.isEmpty else { throw Failure("the \(converter.encoding.name) text is cut off") }
    }
}

/// Turns each carriage return into a line feed.
final class CarriageReturnConversion: Conversion {
    let input: ListInput

    init(_ input: ListInput) {
        self.input = input
    }

    func convert() -> [UInt8] {
        let bytes = input.pending.map { $0.is("\r") ? UInt8(ascii: "\n") : $0 }
        input.consume(bytes.count)
        return bytes
    }

    func checkEnd() {}
}
