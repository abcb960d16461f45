import Packing
import Support

/// The steps from a list as it is stored to the text that a format reads.
extension ListInput {
    /// Enough for any format to be recognised by.
    static let startSize: Int = 4096
    /// The longest signature of a binary file.
    private static let signatureSize: Int = 10
    /// So much text without a line break is worth judging as it is.
    private static let longFirstLine: Int = 64

    /// Reads enough to tell the format by. Of a list that breaks sooner, it settles for what there is.
    func sampleStart() throws {
        do {
            try sample(until: { $0.count >= Self.startSize }, settlingFor: Self.showsItsFormat)
        } catch  where isBroken && !pending.isEmpty {
            // The failure is kept, and the reader meets it after the rows before it.
        }
    }

    func unpacked() throws -> ListInput {
        var input = self
        for _ in 0..<Packer.mostLayers {
            guard let packer = Packer(ofFileStarting: input.pending) else { break }
            input = try input.converted(by: Unpacking(input, packedBy: packer))
        }
        return input
    }

    /// Converts UTF-16 and UTF-32, and takes off UTF-8's byte order mark. Single bytes are left to each field.
    func asUTF8(byteOrderMark: inout [UInt8]) throws -> ListInput {
        if let encoding = TextEncoding.wide(startingWith: pending) { return try converted(from: encoding) }
        if pending.starts(with: TextEncoding.utf8ByteOrderMark) {
            byteOrderMark = TextEncoding.utf8ByteOrderMark
            consume(byteOrderMark.count)
        }
        return self
    }

    /// Whether it is text whose lines mostly end in a bare carriage return.
    var endsLinesWithCarriageReturns: Bool {
        let start = pending
        let isBinary = start.find("\0") != nil
        var carriageReturns = start.count(of: "\r")
        // Its line feed may be yet to come.
        if start.last == UInt8(ascii: "\r") { carriageReturns -= 1 }
        return !isBinary && carriageReturns > 2 * start.count(of: "\n")
    }

    func converted(from encoding: TextEncoding) throws -> ListInput {
        try converted(by: EncodingConversion(self, from: encoding))
    }

    func converted(by conversion: some ByteSource) throws -> ListInput {
        let input = ListInput(conversion)
        input.beforeWaiting = beforeWaiting
        try input.sampleStart()
        return input
    }

    private static func showsItsFormat(_ start: RawBytes) -> Bool {
        guard start.count >= signatureSize else { return false }
        // Markup is known by its first element, which may be some lines down.
        if start.trimmed.has("<") { return false }
        return start.find("\n") != nil || start.count >= longFirstLine
    }
}
