/// A view of bytes that someone else owns. Readers use these so that a million rows cost no million strings.
///
/// What is inlinable here runs for every row, from other modules.
package typealias RawBytes = UnsafeRawBufferPointer

extension UnsafeRawBufferPointer {
    @inlinable
    package static var empty: Self { Self(start: nil, count: 0) }

    @inlinable @inline(__always)
    package func part(_ range: Range<Int>) -> Self {
        Self(rebasing: self[range])
    }

    @inlinable @inline(__always)
    package func rest(from start: Int) -> Self {
        part(start..<count)
    }

    /// The first bytes, or all if there are no more than that.
    @inlinable @inline(__always)
    package func head(_ length: Int) -> Self {
        part(0..<Swift.min(count, length))
    }

    /// Where another view starts in this one. Nil unless it is a view of a part of the very same memory.
    @inlinable @inline(__always)
    package func offset(of inner: Self) -> Int? {
        guard let baseAddress, let innerAddress = inner.baseAddress else { return nil }
        let offset = innerAddress - baseAddress
        guard offset >= 0, offset + inner.count <= count else { return nil }
        return offset
    }

    /// Where the next byte is that is not white space.
    @inlinable @inline(__always)
    package func skippingSpace(from start: Int) -> Int {
        var index = start
        // One comparison rules out most bytes.
        while index < count, self[index] <= UInt8(ascii: " "), self[index].isSpace {
            index += 1
        }
        return index
    }

    @inlinable @inline(__always)
    package var trimmed: Self {
        let start = skippingSpace(from: 0)
        var end = count
        while end > start, self[end - 1].isSpace {
            end -= 1
        }
        return part(start..<end)
    }

    @inlinable @inline(__always)
    package var isASCII: Bool {
        // With no early exit, the compiler can take many bytes at a time.
        var bitsSeen: UInt8 = 0
        for index in 0..<count {
            bitsSeen |= self[index]
        }
        return Unicode.ASCII.isASCII(bitsSeen)
    }

    package var isPrintableASCII: Bool {
        var lowest = UInt8.max
        var highest = UInt8.min
        for index in 0..<count {
            lowest = Swift.min(lowest, self[index])
            highest = Swift.max(highest, self[index])
        }
        return lowest >= UInt8(ascii: " ") && highest <= UInt8(ascii: "~")
    }

    package var text: String {
        // Validating takes several times as long as the copy.
        isASCII ? String(utf8: self) : String(listBytes: self)
    }
}

extension String {
    /// The view is valid only inside `body`.
    @inlinable
    package func withRawBytes<Result>(_ body: (UnsafeRawBufferPointer) throws -> Result) rethrows -> Result {
        var text = self
        return try text.withUTF8 { try body(UnsafeRawBufferPointer($0)) }
    }
}

extension UInt8 {
    @inlinable @inline(__always)
    package func `is`(_ scalar: Unicode.Scalar) -> Bool { UInt32(self) == scalar.value }

    /// Lets a `switch` over a byte name its cases as characters.
    @inlinable @inline(__always)
    package var scalar: Unicode.Scalar { Unicode.Scalar(self) }
}
