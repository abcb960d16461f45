import Support

/// Finds where the parts of JSON end, without building anything.
struct JSONScanner {
    enum Stop: Error {
        /// The bytes end before the value does.
        case unfinished
        case invalid(String, at: Int)
    }

    let bytes: RawBytes
    var position: Int = 0

    /// Moves to the next byte that is no space, and returns it.
    @inline(__always) @discardableResult
    mutating func peek() throws(Stop) -> UInt8 {
        position = bytes.skippingSpace(from: position)
        guard position < bytes.count else { throw .unfinished }
        return bytes[position]
    }

    /// Inside an array or an object: moves past a comma and returns true, or past the closing bracket and returns false.
    @inline(__always)
    mutating func moveToElement(inObject isObject: Bool, isFirst: Bool) throws(Stop) -> Bool {
        let closing: Unicode.Scalar = isObject ? "}" : "]"
        var next = try peek()
        if !isFirst, !next.is(closing) {
            guard next.is(",") else { throw .invalid("expected a comma or \(closing)", at: position) }
            position += 1
            next = try peek()
        }
        guard next.is(closing) else { return true }
        position += 1
        return false
    }

    /// A member's name, with its escapes, and the colon after it.
    @inline(__always)
    mutating func key() throws(Stop) -> RawBytes {
        guard try peek().is("\"") else { throw fault(at: position, expecting: "a name in double quotes") }
        let name = try string()
        guard try peek().is(":") else { throw .invalid("expected a colon", at: position) }
        position += 1
        return name
    }

    /// A string's content with its escapes, or the text of a number or word. Null is empty.
    @inline(__always) @discardableResult
    mutating func scalar() throws(Stop) -> RawBytes {
        if try peek().is("\"") { return try string() }
        return try numberOrWord()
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
        while try moveToElement(inObject: isObject, isFirst: index == 0) {
            var name: RawBytes?
            if isObject { name = try key() }
            try element(&self, name, index)
            index += 1
        }
    }

    mutating func skipValue(depth: Int) throws(Stop) {
        if try peek().opensCollection {
            try forEachElement(depth: depth) { scanner, _, _ throws(Stop) in try scanner.skipValue(depth: depth + 1) }
        } else {
            try scalar()
        }
    }

    /// Moves past the next value, and returns it as it is written.
    mutating func wholeValue(depth: Int) throws(Stop) -> RawBytes {
        try peek()
        let start = position
        try skipValue(depth: depth)
        return bytes.part(start..<position)
    }

    /// Moves past the spaces that end this line and past its line break, unless something else is on it.
    mutating func skipEndOfLine(isAtEnd: Bool) throws(Stop) {
        while position < bytes.count, bytes[position].isSpace {
            let isLineBreak = bytes[position].is("\n")
            position += 1
            if isLineBreak { return }
        }
        if position == bytes.count, !isAtEnd { throw .unfinished }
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
            // The backslash, and the byte that it escapes.
            index += 2
        }
        position = index + 1
        return bytes.part(start..<index)
    }

    @inline(__always)
    private mutating func numberOrWord() throws(Stop) -> RawBytes {
        let start = position
        while position < bytes.count, bytes[position].isPartOfNumberOrWord {
            position += 1
        }
        guard position < bytes.count else { throw .unfinished }
        let text = bytes.part(start..<position)
        if let first = text.first, first.isDigit || first.is("-") { return text }
        // NaN and Infinity are not JSON, but Python writes them.
        if text.spells("null") || text.spells("NaN") { return .empty }
        if text.spells("true") || text.spells("false") || text.spells("Infinity") { return text }
        throw fault(at: start, expecting: "a value")
    }

    /// A list that Python printed looks much like JSON, so its marks are named.
    private func fault(at offset: Int, expecting expected: String) -> Stop {
        let rest = bytes.rest(from: offset)
        let verdict = "Python's notation, not JSON; write the list with json.dump"
        if rest.has("'") || rest.has("u'") { return .invalid("single quotes are \(verdict)", at: offset) }
        let word = String(utf8: rest.prefix(while: \.isLetter))
        if ["None", "True", "False"].contains(word) { return .invalid("\(word) is \(verdict)", at: offset) }
        return .invalid("expected \(expected)", at: offset)
    }
}

extension UInt8 {
    /// Whether it starts a JSON array or object.
    @inline(__always)
    var opensCollection: Bool { self.is("{") || self.is("[") }

    @inline(__always)
    fileprivate var isPartOfNumberOrWord: Bool {
        isLetter || isDigit || self.is("+") || self.is("-") || self.is(".")
    }
}
