extension UInt8 {
    @inlinable package var isDigit: Bool { self &- 0x30 < 10 }
    @inlinable package var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
    @inlinable package var isSpace: Bool { self == 0x20 || self == 0x0A || self == 0x0D || self == 0x09 }
    @inlinable package var lowercased: UInt8 { self &- 0x41 < 26 ? self | 0x20 : self }

    package var hexValue: UInt8? {
        isDigit ? self - 0x30 : lowercased &- 0x61 < 6 ? lowercased - 0x57 : nil
    }

    package var hex: String { String(self, radix: 16, uppercase: true).padded(to: 2, with: "0", onLeft: true) }
}

extension RandomAccessCollection<UInt8> where Index == Int {
    /// The unsigned number stored at an offset from the start; nil if it runs past the end or does not fit.
    package func integer(at offset: Int, size: Int, bigEndian: Bool = true) -> Int? {
        guard offset >= 0, size >= 0, size <= 8, offset <= count - size else { return nil }
        var value: UInt64 = 0
        for step in 0..<size {
            value = value << 8 | UInt64(self[startIndex + offset + (bigEndian ? step : size - 1 - step)])
        }
        return Int(exactly: value)
    }

    /// The texts between the tabs of one line, empty ones included.
    package var tabSeparatedFields: [String] {
        split(separator: 0x09, omittingEmptySubsequences: false).map { String(utf8: $0) }
    }

    /// Whether the bytes at an offset from the start spell the text.
    package func has(_ text: String, at offset: Int = 0) -> Bool {
        offset >= 0 && dropFirst(offset).starts(with: text.utf8)
    }
}
