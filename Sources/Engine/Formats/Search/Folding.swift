import CGlib
import Support

/// Text as a search compares it: without accents, and perhaps without case.
enum Folding {
    /// Letters whose stroke Unicode does not count as an accent.
    private static let plainLetters: [UInt32: UInt32] = Dictionary(
        uniqueKeysWithValues: zip("øØłŁđĐħĦı’".unicodeScalars.map(\.value), "oOlLdDhHi'".unicodeScalars.map(\.value)))

    static func append(_ scalar: Unicode.Scalar, keepingCase: Bool, to buffer: ByteBuffer) {
        if scalar.isASCII { return buffer.append(keepingCase ? UInt8(scalar.value) : UInt8(scalar.value).lowercased) }
        withUnsafeTemporaryAllocation(of: UInt32.self, capacity: 4) { parts in
            let count = Int(g_unichar_fully_decompose(scalar.value, 0, parts.baseAddress, 4))
            for part in parts.prefix(count) where !(0x300...0x36F).contains(part) {
                let plain = plainLetters[part] ?? part
                for byte in (Unicode.Scalar(keepingCase ? plain : g_unichar_tolower(plain)) ?? scalar).utf8 {
                    buffer.append(byte)
                }
            }
        }
    }

    @inline(__always)
    static func append(_ text: RawBytes, keepingCase: Bool, to buffer: ByteBuffer) {
        guard text.isASCII else {
            for scalar in text.text.unicodeScalars { append(scalar, keepingCase: keepingCase, to: buffer) }
            return
        }
        buffer.append(text)
        if !keepingCase { buffer.lowercaseLast(text.count) }
    }
}
