import Packing
import Support

/// Thrift's compact protocol, in which Parquet writes its footer and the headers of its pages.
struct ThriftReader {
    /// The bytes end before the value does.
    struct Unfinished: Error {}

    private enum Kind: UInt8 {
        case stop, isTrue, isFalse, byte, short, int, long, double, binary, list, set, map, structure, uuid
    }

    /// The format's own structures nest less than ten deep.
    private static let deepest: Int = 32

    private let bytes: RawBytes
    private(set) var position: Int = 0
    /// Of the value that comes next. A field's header gives it, and a boolean is nothing more than that.
    private var kind: Kind = .structure
    private var depth: Int = 0

    init(_ bytes: RawBytes) {
        self.bytes = bytes
    }

    /// Calls `field` at each field of the structure that comes next. It has to read that field, or skip it.
    mutating func forEachField(_ field: (inout ThriftReader, _ id: Int) throws -> Void) throws {
        guard kind == .structure else { throw Damage() }
        try descend()
        var id = 0
        while true {
            let step = try readKindAndSmallNumber()
            if kind == .stop { break }
            id = step == 0 ? try zigzag() : id &+ step
            try field(&self, id)
        }
        depth -= 1
    }

    /// Room is made as elements are found, whatever their number is said to be.
    mutating func list<Element>(_ element: (inout ThriftReader) throws -> Element) throws -> [Element] {
        guard kind == .list || kind == .set else { throw Damage() }
        try descend()
        let smallCount = try readKindAndSmallNumber()
        let count = smallCount == 0xF ? try length() : smallCount
        // In a list, a boolean takes a byte.
        let elementKind = kind == .isTrue || kind == .isFalse ? .byte : kind
        var elements: [Element] = []
        for _ in 0..<count {
            kind = elementKind
            elements.append(try element(&self))
        }
        depth -= 1
        return elements
    }

    /// A count, a size or an offset, which is then safe to add to.
    mutating func count() throws -> Int {
        let number = try integer()
        guard number >= 0, number < .beyondAnyFile else { throw Damage() }
        return number
    }

    mutating func integer() throws -> Int {
        guard kind == .short || kind == .int || kind == .long else { throw Damage() }
        return try zigzag()
    }

    var boolean: Bool { kind == .isTrue }

    mutating func text() throws -> String {
        guard kind == .binary else { throw Damage() }
        return String(utf8: try take(length()))
    }

    mutating func skip() throws {
        switch kind {
        case .isTrue, .isFalse: break
        case .byte: _ = try take(1)
        case .short, .int, .long: _ = try varint()
        case .double: _ = try take(8)
        case .uuid: _ = try take(16)
        case .binary: _ = try take(length())
        case .list, .set: _ = try list { try $0.skip() }
        case .structure: try forEachField { reader, _ in try reader.skip() }
        // Parquet has no maps.
        case .stop, .map: throw Damage()
        }
    }

    private mutating func descend() throws {
        depth += 1
        guard depth <= Self.deepest else { throw Damage() }
    }

    private mutating func readKindAndSmallNumber() throws -> Int {
        let byte = try take(1)[0]
        guard let named = Kind(rawValue: byte & 0xF) else { throw Damage() }
        kind = named
        return Int(byte >> 4)
    }

    private mutating func take(_ count: Int) throws -> RawBytes {
        guard count <= bytes.count - position else { throw Unfinished() }
        position += count
        return bytes.part(position - count..<position)
    }

    private mutating func length() throws -> Int { Int(clamping: try varint()) }
    private mutating func zigzag() throws -> Int { Varint.signed(try varint()) }
    private mutating func varint() throws -> UInt64 { try Varint.read { try take(1)[0] } }
}

/// A number in as many bytes as it needs: seven bits in each, the lowest first, and the eighth says that more follow.
enum Varint {
    @inline(__always)
    static func read(from nextByte: () throws -> UInt8) throws -> UInt64 {
        var value: UInt64 = 0
        for shift in stride(from: 0, to: UInt64.bitWidth, by: 7) {
            let byte = try nextByte()
            value |= UInt64(byte & 0x7F) << shift
            if byte < 0x80 { return value }
        }
        throw Damage()
    }

    /// 0, 1, 2, 3 stand for 0, -1, 1, -2.
    static func signed(_ value: UInt64) -> Int {
        Int(truncatingIfNeeded: value >> 1) ^ -Int(value & 1)
    }
}
