import Packing
import Support

/// Reads through a part of a page, and never past that part's end.
struct PageScanner {
    let view: PageView
    private(set) var position: Int
    private let end: Int
    private var spareBits: UInt8 = 0
    private var spareBitCount: Int = 0

    init(_ view: PageView) {
        self.init(view, range: 0..<view.bytes.count)
    }

    private init(_ view: PageView, range: Range<Int>) {
        self.view = view
        position = range.lowerBound
        end = range.upperBound
    }

    var remainingCount: Int { end - position }

    /// It does not wait for them.
    @inline(__always)
    mutating func skip(_ count: Int) throws {
        guard count >= 0, count <= remainingCount else { throw Damage() }
        position += count
        spareBitCount = 0
    }

    /// The next bytes, as a scanner of their own.
    mutating func split(_ count: Int) throws -> PageScanner {
        try skip(count)
        return PageScanner(view, range: position - count..<position)
    }

    @inline(__always)
    mutating func take(_ count: Int) throws -> RawBytes {
        try skip(count)
        try view.need(upTo: position)
        return view.bytes.part(position - count..<position)
    }

    /// Moves past a value of this size, and gives as much of it as the limit allows.
    @inline(__always)
    mutating func takeValue(size: Int, within limit: ValueLimit) throws -> RawBytes {
        guard size >= 0, size <= remainingCount else { throw Damage() }
        let value = try take(limit.count(of: size))
        try skip(size - value.count)
        return value
    }

    @inline(__always)
    mutating func length() throws -> Int {
        Int(try take(4).loadUnaligned(as: UInt32.self).littleEndian)
    }

    mutating func varint() throws -> UInt64 {
        try Varint.read { try take(1)[0] }
    }

    /// A number of so many bits, the lowest first, that need not start at a byte.
    mutating func bits(_ width: Int) throws -> UInt64 {
        var value: UInt64 = 0
        var filled = 0
        while filled < width {
            if spareBitCount == 0 {
                spareBits = try take(1)[0]
                spareBitCount = UInt8.bitWidth
            }
            let count = min(spareBitCount, width - filled)
            let mask: UInt64 = (1 << count) - 1
            value |= (UInt64(spareBits) & mask) << filled
            spareBits >>= count
            spareBitCount -= count
            filled += count
        }
        return value
    }
}

/// What becomes of a value that is too long.
package enum ValueLimit: Sendable {
    case cut(to: Int)
    case text
    case picture

    @inline(__always)
    func count(of size: Int) throws -> Int {
        switch self {
        case .cut(let most): return min(size, most)
        case .text where size > Limits.recordBytes: throw Limits.recordTooLarge
        case .picture where size > Limits.pictureBytes: throw Limits.pictureTooLarge
        case .text, .picture: return size
        }
    }
}
