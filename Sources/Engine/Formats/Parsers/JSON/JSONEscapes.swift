import Support

/// The backslash escapes of JSON strings, read in place so that a million rows cost no million strings.
enum JSONEscapes {
    private static let shortLength: Int = #"\n"#.count
    private static let unitLength: Int = #"\u0000"#.count

    /// Only text with a backslash has to be copied into the buffer.
    @inline(__always)
    static func decode(_ text: RawBytes, using buffer: ByteBuffer) -> RawBytes {
        guard text.find("\\") != nil else { return text }
        return decodedCopy(of: text, in: buffer)
    }

    private static func decodedCopy(of text: RawBytes, in buffer: ByteBuffer) -> RawBytes {
        buffer.removeAll()
        var start = 0
        while let backslash = text.find("\\", from: start), backslash + 1 < text.count {
            buffer.append(text.part(start..<backslash))
            let units = utf16Units(in: text, from: backslash)
            if units.isEmpty {
                buffer.append(meaning(ofEscaped: text[backslash + 1]))
                start = backslash + shortLength
            } else {
                buffer.append(String(decoding: units, as: UTF16.self))
                start = backslash + units.count * unitLength
            }
        }
        buffer.append(text.rest(from: start))
        return buffer.bytes
    }

    /// A run of `\u` escapes is taken together, since one character may need two.
    private static func utf16Units(in text: RawBytes, from start: Int) -> [UInt16] {
        var units: [UInt16] = []
        var index = start
        while index + unitLength <= text.count, text.has("\\u", at: index) {
            let digits = text.part(index + shortLength..<index + unitLength)
            guard let unit = UInt16(digits.text, radix: 16) else { break }
            units.append(unit)
            index += unitLength
        }
        return units
    }

    private static func meaning(ofEscaped byte: UInt8) -> UInt8 {
        switch byte.scalar {
        case "n": UInt8(ascii: "\n")
        case "t": UInt8(ascii: "\t")
        case "r": UInt8(ascii: "\r")
        case "b": UInt8(ascii: "\u{8}")
        case "f": UInt8(ascii: "\u{C}")
        default: byte
        }
    }
}
