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

/// Makes every line end in a line feed, in a way that can be undone: CR becomes LF, and LF becomes CR LF.
final class CarriageReturnConversion: Conversion {
    private static let lineFeed: [UInt8] = Array("\n".utf8)
    private static let carriageReturn: [UInt8] = Array("\r".utf8)

    let input: ListInput

    init(_ input: ListInput) {
        self.input = input
    }

    /// What the converted bytes were in the list.
    static func original(of converted: ArraySlice<UInt8>) -> [UInt8] {
        var bytes: [UInt8] = []
        var followsCarriageReturn = false
        for byte in converted {
            if byte.is("\n") {
                bytes += followsCarriageReturn ? lineFeed : carriageReturn
            } else if !byte.is("\r") {
                bytes.append(byte)
            }
            followsCarriageReturn = byte.is("\r")
        }
        return bytes
    }

    func convert() -> [UInt8] {
        let converted = ByteBuffer()
        for byte in input.pending {
            if byte.is("\n") { converted.append(ascii: "\r") }
            converted.append(byte.is("\r") ? UInt8(ascii: "\n") : byte)
        }
        input.consume(input.pending.count)
        return converted.take()
    }

    func checkEnd() {}
}
