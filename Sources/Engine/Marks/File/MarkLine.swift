import Catalog
import Support

/// One line of a marks file: a sign, a row number from 1, an address, a name, any details and any label, with
/// tabs between. Before a label, details that are not there are empty fields.
struct MarkLine {
    enum Sign: Unicode.Scalar {
        case marked = "+"
        case unmarked = "-"
        case position = "@"
        /// See `SavedView.init(line:)`.
        case view = "?"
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

        let twinField = fields.next()
        let checksumField = fields.next()
        let label = fields.next()
        guard fields.next() == nil, label?.isEmpty != true else { return nil }

        var details: Mark.Details?
        if let twinField, label == nil || !twinField.isEmpty {
            guard let twinNumber = twinField.number() else { return nil }
            var checksum: UInt32 = 0
            if let checksumField, label == nil || !checksumField.isEmpty {
                guard let written = checksumField.number(radix: Self.checksumRadix) else { return nil }
                checksum = written
            }
            details = Mark.Details(twinNumber: twinNumber, checksum: checksum)
        }
        self.sign = sign
        mark = Mark(
            index: Int(rowNumber) - 1, fingerprint: Fingerprint(address: address, name: name), details: details,
            label: label?.text)
    }

    /// Writes what comes between the sign and the line break.
    static func describe(
        _ row: RowIndex, of table: any RowSource, details: Mark.Details?, label: String?, to buffer: ByteBuffer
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
        let twin = details.map { String($0.twinNumber) } ?? ""
        let checksum = details.map { $0.checksum == 0 ? "" : String($0.checksum, radix: checksumRadix) } ?? ""
        if label != nil || !twin.isEmpty { twin.withRawBytes(append) }
        if label != nil || !checksum.isEmpty { checksum.withRawBytes(append) }
        label?.withRawBytes(append)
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
