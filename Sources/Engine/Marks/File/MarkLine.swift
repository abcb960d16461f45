import Catalog
import Support

/// One line of a marks file: a sign, a row number from 1, an address, a name and any details, with tabs between.
struct MarkLine {
    enum Sign: Unicode.Scalar {
        case marked = "+"
        case unmarked = "-"
        case position = "@"
    }

    private static let checksumRadix: Int = 16

    let sign: Sign
    let mark: Mark

    /// Nil if the line is damaged.
    init?(_ line: RawBytes) {
        var fields = Fields(rest: line)
        guard let first = fields.next(), first.count == 1, let sign = Sign(rawValue: first[0].scalar) else {
            return nil
        }
        guard let rowNumber = fields.next()?.number(), rowNumber > 0 else { return nil }
        guard let address = fields.next(), let name = fields.next() else { return nil }

        var details: Mark.Details?
        if let twinField = fields.next() {
            guard let twinNumber = twinField.number() else { return nil }
            var checksum: UInt32 = 0
            if let checksumField = fields.next() {
                guard let written = checksumField.number(radix: Self.checksumRadix) else { return nil }
                checksum = written
            }
            details = Mark.Details(twinNumber: twinNumber, checksum: checksum)
        }
        guard fields.next() == nil else { return nil }
        self.sign = sign
        mark = Mark(index: Int(rowNumber) - 1, fingerprint: Fingerprint(address: address, name: name), details: details)
    }

    /// Writes what comes between the sign and the line break.
    static func describe(
        _ row: RowIndex, of table: any RowSource, details: Mark.Details?, to buffer: ByteBuffer
    ) throws {
        func append(_ field: RawBytes) {
            buffer.append(ascii: "\t")
            buffer.append(field)
        }
        String(row + 1).withRawBytes(append)
        try RowTexts.with(row, in: table) { address, name in
            append(address)
            append(name)
        }
        guard let details else { return }
        String(details.twinNumber).withRawBytes(append)
        if details.checksum != 0 { String(details.checksum, radix: checksumRadix).withRawBytes(append) }
    }
}

/// The bytes between a line's tabs.
private struct Fields {
    var rest: RawBytes?

    mutating func next() -> RawBytes? {
        guard let bytes = rest else { return nil }
        guard let tab = bytes.find("\t") else {
            rest = nil
            return bytes
        }
        rest = bytes.rest(from: tab + 1)
        return bytes.head(tab)
    }
}

extension UnsafeRawBufferPointer {
    fileprivate func number(radix: Int = 10) -> UInt32? {
        UInt32(String(utf8: self), radix: radix)
    }
}
