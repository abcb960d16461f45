import Support

/// Finds where the parts of JSON end, without building anything.
struct JSONScanner {
    enum Stop: Error {
        /// The bytes end before the value does.
        case unfinished
        case invalid(String, at: Int)
    }

    private static let words: [String] = ["true", "false", "null", "NaN", "Infinity"]

    let bytes: RawBytes
    var position: Int = 0

    /// Moves to the next byte that is no space, and returns it.
    @inline(__always)
    mutating func peek() throws(Stop) -> UInt8 {
        position = bytes.skippingSpace(from: position)
        guard position < bytes.count else { throw .unfinished }
        return bytes[position]
    }

    /// Inside an array or an object: moves past a comma and returns true, or past the closing bracket and returns false.
    @inline(__always)
    mutating func hasElement(before closing: Unicode.Scalar, isFirst: Bool) throws(Stop) -> Bool {
        if !isFirst, try !peek().is(closing) {
            guard bytes[position].is(",") else { throw .invalid("expected a comma or \(closing)", at: position) }
            position += 1
        }
        guard try peek().is(closing) else { return true }
        position += 1
        return false
    }

    /// A member's name, with its escapes, and the colon after it.
    @inline(__always)
    mutating func key() throws(Stop) -> RawBytes {
        guard try peek().is("\"") else { throw .invalid("expected a name in double quotes", at: position) }
        let name = try string()
        guard try peek().is(":") else { throw .invalid("expected a colon", at: position) }
        position += 1
        return name
    }

    /// A string's content with its escapes, or the text of a number or word. Null is empty.
    @inline(__always)
    mutating func scalar() throws(Stop) -> RawBytes {
        if try peek().is("\"") { return try string() }
        let start = position
        while position < bytes.count,
            bytes[position].isLetter || bytes[position].isDigit
                || (bytes[position] &- 0x2B < 4 && !bytes[position].is(","))
        { position += 1 }
        guard position < bytes.count else { throw .unfinished }
        let text = bytes.part(start..<position)
        if text.first?.isDigit == true || text.first?.is("-") == true { return text }
        guard Self.words.contains(where: { text.elementsEqual($0.utf8) }) else {
            throw .invalid("expected a value", at: start)
        }
        return text[0].lowercased.is("n") ? .empty : text
    }

    /// Calls `element` at each element of the array or object that starts here, with its name if it has one.
    @inline(__always)
    mutating func forEachElement(
        depth: Int, _ element: (inout JSONScanner, _ key: RawBytes?, _ index: Int) throws(Stop) -> Void
    ) throws(Stop) {
        guard depth < Limits.nesting else { throw .invalid(Limits.nestedTooDeep.description, at: position) }
        let isObject = bytes[position].is("{")
        position += 1
        var index = 0
        while try hasElement(before: isObject ? "}" : "]", isFirst: index == 0) {
            let name = isObject ? try key() : nil
            try element(&self, name, index)
            index += 1
        }
    }

    mutating func skipValue(depth: Int) throws(Stop) {
        if try peek().opensJSON {
            try forEachElement(depth: depth) { scanner, _, _ throws(Stop) in try scanner.skipValue(depth: depth + 1) }
        } else {
            _ = try scalar()
        }
    }

    /// Only text with a backslash has to be copied into the buffer.
    @inline(__always)
    static func unescaped(_ text: RawBytes, using buffer: ByteBuffer) -> RawBytes {
        text.find("\\") == nil ? text : copyUnescaped(text, into: buffer)
    }

    private static func copyUnescaped(_ text: RawBytes, into buffer: ByteBuffer) -> RawBytes {
        func unit(at index: Int) -> UInt16? {
            text.has("\\u", at: index) && index + 6 <= text.count
                ? UInt16(text.part(index + 2..<index + 6).text, radix: 16) : nil
        }
        buffer.count = 0
        var start = 0
        while let slash = text.find("\\", from: start), slash + 1 < text.count {
            buffer.append(text.part(start..<slash))
            var units: [UInt16] = []
            while let next = unit(at: slash + 6 * units.count) { units.append(next) }
            start = slash + max(2, 6 * units.count)
            switch text[slash + 1].scalar {
            case "u" where !units.isEmpty: buffer.append(String(decoding: units, as: UTF16.self))
            case "n": buffer.append(0x0A)
            case "t": buffer.append(0x09)
            case "r": buffer.append(0x0D)
            case "b": buffer.append(0x08)
            case "f": buffer.append(0x0C)
            default: buffer.append(text[slash + 1])
            }
        }
        buffer.append(text.rest(from: start))
        return buffer.bytes
    }

    @inline(__always)
    private mutating func string() throws(Stop) -> RawBytes {
        let start = position + 1
        var index = start
        while true {
            index = bytes.firstOf("\"", "\\", "\n", from: index)
            guard index < bytes.count else { throw .unfinished }
            if bytes[index].is("\"") { break }
            guard bytes[index].is("\\") else { throw .invalid("a string is never closed", at: start) }
            index += 2
        }
        position = index + 1
        return bytes.part(start..<index)
    }
}

extension UInt8 {
    @inline(__always)
    var opensJSON: Bool { self.is("{") || self.is("[") }
}
