import Foundation
import Support

/// A view of bytes that someone else owns. Readers use these so that a million rows cost no million strings.
typealias RawBytes = UnsafeRawBufferPointer

extension RawBytes {
    static var empty: RawBytes { RawBytes(start: nil, count: 0) }

    @inline(__always)
    func part(_ range: Range<Int>) -> RawBytes {
        RawBytes(rebasing: self[range])
    }

    @inline(__always)
    func rest(from start: Int) -> RawBytes {
        part(start..<count)
    }

    @inline(__always)
    func find(_ scalar: Unicode.Scalar, from start: Int = 0) -> Int? {
        guard let baseAddress, start < count,
            let found = memchr(baseAddress + start, Int32(scalar.value), count - start)
        else { return nil }
        return UnsafeRawPointer(found) - baseAddress
    }

    /// Where the first of three bytes is, eight at a time; at least `count` if none is there.
    @inline(__always)
    func firstOf(_ first: Unicode.Scalar, _ second: Unicode.Scalar, _ third: Unicode.Scalar, from start: Int) -> Int {
        let ones: UInt64 = 0x0101_0101_0101_0101
        func matches(_ word: UInt64, _ scalar: Unicode.Scalar) -> UInt64 {
            let difference = word ^ (ones &* UInt64(scalar.value))
            return (difference &- ones) & ~difference & (ones << 7)
        }
        var index = start
        while index &+ 8 <= count {
            let word = loadUnaligned(fromByteOffset: index, as: UInt64.self).littleEndian
            let found = matches(word, first) | matches(word, second) | matches(word, third)
            if found != 0 { return index &+ found.trailingZeroBitCount >> 3 }
            index &+= 8
        }
        while index < count, !self[index].is(first), !self[index].is(second), !self[index].is(third) { index += 1 }
        return index
    }

    @inline(__always)
    func spells(_ word: StaticString) -> Bool {
        guard count == word.utf8CodeUnitCount, let baseAddress else { return false }
        return memcmp(baseAddress, word.utf8Start, count) == 0
    }

    func find(text: String, from start: Int = 0) -> Int? {
        var next = start
        while let first = text.unicodeScalars.first, let found = find(first, from: next) {
            if has(text, at: found) { return found }
            next = found + 1
        }
        return nil
    }

    @inline(__always)
    var isASCII: Bool {
        var all: UInt8 = 0
        for index in 0..<count { all |= self[index] }
        return all < 0x80
    }

    func count(of scalar: Unicode.Scalar) -> Int {
        let wanted = UInt8(ascii: scalar)
        var total = 0
        for index in 0..<count { total &+= self[index] == wanted ? 1 : 0 }
        return total
    }

    @inline(__always)
    func skippingSpace(from start: Int) -> Int {
        var index = start
        while index < count, self[index] <= 0x20, self[index].isSpace { index += 1 }
        return index
    }

    @inline(__always)
    var trimmed: RawBytes {
        let start = skippingSpace(from: 0)
        var end = count
        while end > start, self[end - 1].isSpace { end -= 1 }
        return part(start..<end)
    }

    var text: String { String(listBytes: self) }

    /// Whether a line that starts here is a comment, or the fence that a chat or a wiki put around the list.
    @inline(__always)
    var startsWithRemark: Bool {
        guard let first else { return false }
        return first.is("#") || (first.is("`") && has("```")) || (first.is("/") && has("// "))
    }

    /// Where the next thing starts that is neither space nor a remark.
    func skippingRemarks(from start: Int) -> Int {
        var index = skippingSpace(from: start)
        while rest(from: index).startsWithRemark { index = skippingSpace(from: find("\n", from: index) ?? count) }
        return index
    }
}

extension UInt8 {
    @inline(__always)
    func `is`(_ scalar: Unicode.Scalar) -> Bool { UInt32(self) == scalar.value }

    /// Lets a `switch` over a byte name its cases as characters.
    @inline(__always)
    var scalar: Unicode.Scalar { Unicode.Scalar(self) }
}
