import CGlib
import Support

/// Text as a search compares it: without accents, and perhaps without case.
enum Folding {
    private static let combiningAccents: ClosedRange<UInt32> = 0x300...0x36F
    /// Unicode takes no character apart into more than this many.
    private static let longestDecomposition: Int = 4
    /// Letters whose stroke Unicode does not count as an accent, and the curly apostrophe.
    private static let plainForms: [Unicode.Scalar: Unicode.Scalar] = [
        "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "đ": "d", "Đ": "D", "ħ": "h", "Ħ": "H", "ı": "i", "’": "'",
    ]

    @inline(__always)
    static func append(_ text: RawBytes, keepingCase: Bool, to buffer: ByteBuffer) {
        if text.isASCII {
            buffer.append(text)
            if !keepingCase { buffer.lowercaseLast(text.count) }
        } else {
            for scalar in text.text.unicodeScalars {
                append(scalar, keepingCase: keepingCase, to: buffer)
            }
        }
    }

    static func append(_ scalar: Unicode.Scalar, keepingCase: Bool, to buffer: ByteBuffer) {
        if scalar.isASCII {
            let byte = UInt8(ascii: scalar)
            buffer.append(keepingCase ? byte : byte.lowercased)
            return
        }
        withUnsafeTemporaryAllocation(of: UInt32.self, capacity: longestDecomposition) { parts in
            let count = g_unichar_fully_decompose(scalar.value, 0, parts.baseAddress, gsize(longestDecomposition))
            for part in parts.prefix(Int(count)) where !combiningAccents.contains(part) {
                let letter = Unicode.Scalar(part) ?? scalar
                for byte in plainForm(of: letter, keepingCase: keepingCase).utf8 {
                    buffer.append(byte)
                }
            }
        }
    }

    private static func plainForm(of letter: Unicode.Scalar, keepingCase: Bool) -> Unicode.Scalar {
        let plain = plainForms[letter] ?? letter
        if keepingCase { return plain }
        return Unicode.Scalar(g_unichar_tolower(plain.value)) ?? plain
    }
}
