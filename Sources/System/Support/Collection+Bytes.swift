extension RandomAccessCollection<UInt8> where Index == Int {
    /// The unsigned number stored at an offset from the start; nil if it runs past the end or does not fit.
    package func integer(at offset: Int, size: Int, bigEndian: Bool = true) -> Int? {
        guard size >= 0, size <= MemoryLayout<UInt64>.size else { return nil }
        guard offset >= 0, offset <= count - size else { return nil }
        let first = startIndex + offset
        let last = first + size - 1
        var value: UInt64 = 0
        for step in 0..<size {
            // From the most significant byte to the least.
            let byte = bigEndian ? self[first + step] : self[last - step]
            value = (value << UInt8.bitWidth) | UInt64(byte)
        }
        return Int(exactly: value)
    }

    /// The texts between the tabs of one line, empty ones included.
    package var tabSeparatedFields: [String] {
        split(separator: UInt8(ascii: "\t"), omittingEmptySubsequences: false).map { String(utf8: $0) }
    }

    /// Whether the bytes at an offset from the start spell the text.
    @inlinable
    package func has(_ text: String, at offset: Int = 0) -> Bool {
        offset >= 0 && dropFirst(offset).starts(with: text.utf8)
    }
}
