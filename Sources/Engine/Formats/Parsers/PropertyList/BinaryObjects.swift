import Support

/// The numbered objects of a binary property list. Every number in the file is checked before it is used.
struct BinaryObjects {
    enum Object {
        case boolean(Bool)
        case integer(Int)
        case ascii(RawBytes)
        case unicode(String)
        case array(References)
        /// `count` keys, and then as many values.
        case dictionary(References)
        /// Null, or something that a row has no use for, such as a date.
        case other
    }

    /// Where a container lists the numbers of its objects.
    struct References {
        let start: Int
        let count: Int
    }

    /// The upper half of an object's first byte. The lower half is its detail: a value, a size or a count.
    private enum Kind: UInt8 {
        case simple = 0x0
        case integer = 0x1
        case ascii = 0x5
        case utf16 = 0x6
        case array = 0xA
        case set = 0xC
        case dictionary = 0xD
    }

    private static let damaged: Failure = Failure("the binary property list is damaged or cut off")
    private static let falseDetail: Int = 0x8
    private static let trueDetail: Int = 0x9
    /// In place of a count that is too large for half a byte, and follows as an integer.
    private static let longCountDetail: Int = 0xF
    /// This kind and those after it have a count.
    private static let firstCountedKind: UInt8 = 0x4

    /// The number of the object that holds all the others.
    let top: Int
    private let bytes: RawBytes
    private let offsetSize: Int
    private let referenceSize: Int
    private let objectCount: Int
    /// Where the offset of each object is listed.
    private let offsetTable: Int

    /// Reads the trailer at the end of the file.
    init(_ bytes: RawBytes) throws {
        self.bytes = bytes
        let end = bytes.count
        offsetSize = try Self.number(in: bytes, at: end - 26, size: 1)
        referenceSize = try Self.number(in: bytes, at: end - 25, size: 1)
        objectCount = try Self.number(in: bytes, at: end - 24, size: 8)
        top = try Self.number(in: bytes, at: end - 16, size: 8)
        offsetTable = try Self.number(in: bytes, at: end - 8, size: 8)
        let possibleSizes = 1...8
        guard possibleSizes.contains(offsetSize), possibleSizes.contains(referenceSize) else { throw Self.damaged }
    }

    func object(at position: Int, in references: References) throws -> Object {
        let offset = references.start + position * referenceSize
        return try object(numbered: Self.number(in: bytes, at: offset, size: referenceSize))
    }

    func object(numbered number: Int) throws -> Object {
        guard number < objectCount else { throw Self.damaged }
        let marker = try Self.number(in: bytes, at: offsetTable + number * offsetSize, size: offsetSize)
        var start = marker + 1
        guard start < bytes.count else { throw Self.damaged }
        let kindCode = bytes[marker] >> 4
        let detail = Int(bytes[marker] & 0xF)

        var count = detail
        if detail == Self.longCountDetail, kindCode >= Self.firstCountedKind {
            let size = Self.integerSize(detail: Int(bytes[start] & 0b11))
            count = try Self.number(in: bytes, at: start + 1, size: size)
            start += 1 + size
        }

        switch Kind(rawValue: kindCode) {
        case .simple where detail == Self.trueDetail: return .boolean(true)
        case .simple where detail == Self.falseDetail: return .boolean(false)
        case .integer:
            guard let value = bytes.integer(at: start, size: Self.integerSize(detail: detail)) else { return .other }
            return .integer(value)
        case .ascii: return .ascii(try content(at: start, length: count))
        case .utf16: return .unicode(try utf16Text(at: start, unitCount: count))
        case .array, .set: return .array(References(start: start, count: count))
        case .dictionary: return .dictionary(References(start: start, count: count))
        case .simple, nil: return .other
        }
    }

    private func content(at start: Int, length: Int) throws -> RawBytes {
        guard length <= bytes.count - start else { throw Self.damaged }
        return bytes.part(start..<start + length)
    }

    private func utf16Text(at start: Int, unitCount: Int) throws -> String {
        let unitSize = MemoryLayout<UInt16>.size
        let content = try content(at: start, length: unitCount * unitSize)
        let units = (0..<unitCount).map { index in
            UInt16(bigEndian: content.loadUnaligned(fromByteOffset: index * unitSize, as: UInt16.self))
        }
        return String(decoding: units, as: UTF16.self)
    }

    /// An integer's size in bytes is written as a power of two.
    private static func integerSize(detail: Int) -> Int { 1 << detail }

    /// An offset or a count, which cannot be larger than the file.
    private static func number(in bytes: RawBytes, at offset: Int, size: Int) throws -> Int {
        guard let value = bytes.integer(at: offset, size: size), value <= bytes.count else { throw damaged }
        return value
    }
}
