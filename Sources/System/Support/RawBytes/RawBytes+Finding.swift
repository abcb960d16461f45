import Foundation

extension UnsafeRawBufferPointer {
    /// Whether these bytes are the word and nothing more.
    @inlinable @inline(__always)
    package func spells(_ word: StaticString) -> Bool {
        guard count == word.utf8CodeUnitCount, let baseAddress else { return false }
        return memcmp(baseAddress, word.utf8Start, count) == 0
    }

    /// For a prefix in lowercase ASCII.
    package func starts(ignoringCase prefix: String) -> Bool {
        starts(with: prefix.utf8) { byte, wanted in byte.lowercased == wanted }
    }

    @inlinable @inline(__always)
    package func find(_ scalar: Unicode.Scalar, from start: Int = 0) -> Int? {
        guard let baseAddress, start < count else { return nil }
        guard let found = memchr(baseAddress + start, Int32(scalar.value), count - start) else { return nil }
        return UnsafeRawPointer(found) - baseAddress
    }

    /// Where a run of bytes first occurs. On texts as short as a row, this is quicker than `memmem`.
    @inlinable @inline(__always)
    package func find(bytes wanted: [UInt8], from start: Int = 0) -> Int? {
        guard let baseAddress, let first = wanted.first, wanted.count <= count else { return nil }
        let lastOffset = wanted.count - 1
        let possibleStarts = part(0..<count - lastOffset)
        var next = start
        while let found = possibleStarts.find(first.scalar, from: next) {
            let endsAlike = self[found + lastOffset] == wanted[lastOffset]
            if endsAlike, memcmp(baseAddress + found, wanted, wanted.count) == 0 { return found }
            next = found + 1
        }
        return nil
    }

    package func find(text: String, from start: Int = 0) -> Int? {
        find(bytes: Array(text.utf8), from: start)
    }

    /// Where the first of three bytes is; at least `count` if none is there. It looks at eight bytes at a time.
    @inlinable @inline(__always)
    package func firstOf(
        _ first: Unicode.Scalar, _ second: Unicode.Scalar, _ third: Unicode.Scalar, from start: Int
    ) -> Int {
        let wordSize = MemoryLayout<UInt64>.size
        var index = start
        while index &+ wordSize <= count {
            let word = loadUnaligned(fromByteOffset: index, as: UInt64.self).littleEndian
            let flags = word.flagging(first) | word.flagging(second) | word.flagging(third)
            if flags != 0 { return index &+ flags.trailingZeroBitCount / UInt8.bitWidth }
            index &+= wordSize
        }
        while index < count {
            let byte = self[index]
            if byte.is(first) || byte.is(second) || byte.is(third) { break }
            index += 1
        }
        return index
    }

    package func count(of scalar: Unicode.Scalar) -> Int {
        let wanted = UInt8(ascii: scalar)
        var total = 0
        for index in 0..<count {
            total &+= self[index] == wanted ? 1 : 0
        }
        return total
    }
}

extension UInt64 {
    /// Sets the top bit of the lowest byte that is this character, and no bit below it. Zero if there is none.
    @inlinable @inline(__always)
    func flagging(_ scalar: Unicode.Scalar) -> UInt64 {
        let lowBits: UInt64 = 0x0101_0101_0101_0101
        let topBits: UInt64 = 0x8080_8080_8080_8080
        let zeroWhereEqual = self ^ (lowBits &* UInt64(scalar.value))
        // Taking 1 from a zero byte turns its top bit on.
        return (zeroWhereEqual &- lowBits) & ~zeroWhereEqual & topBits
    }
}
