import Support

/// Writes the pieces of an XML property list as JSON, line for line, so that a fault found later has the right line.
struct PropertyListWriter {
    private enum Tag {
        case plist, dictionary, array, key, boolean, unknown
        /// A string, a number, a date or data. Each is written as a string.
        case text

        @inline(__always)
        init(_ name: RawBytes) {
            if name.spells("key") {
                self = .key
            } else if name.spells("string") {
                self = .text
            } else if name.spells("dict") {
                self = .dictionary
            } else if name.spells("array") {
                self = .array
            } else if name.spells("true") || name.spells("false") {
                self = .boolean
            } else if name.spells("integer") || name.spells("real") || name.spells("date") || name.spells("data") {
                self = .text
            } else if name.spells("plist") {
                self = .plist
            } else {
                self = .unknown
            }
        }
    }

    private enum Position {
        /// At the start of a container, or after a key.
        case beforeValue
        case inText
        /// Another value here needs a comma.
        case afterValue
    }

    let json: ByteBuffer = ByteBuffer()
    /// Whether the last tag to be closed was `plist`.
    private(set) var isComplete: Bool = false
    private var position: Position = .beforeValue
    private var depth: Int = 0
    /// A JSON string cannot have line breaks, so those of a text are written after it.
    private var heldLineBreaks: Int = 0

    /// False, with nothing written, if the piece does not belong here. `source` is the piece as it was written.
    @inline(__always)
    mutating func write(_ piece: XMLScanner.Piece, source: RawBytes) -> Bool {
        switch piece {
        case .open(let name, let isEmpty):
            guard open(name) else { return false }
            if isEmpty { return close(name) }
        case .close(let name):
            return close(name)
        case .text(let text) where position == .inText && text.find("&") != nil:
            heldLineBreaks += json.appendEscaped(XMLScanner.unescaped(text))
        case .text(let text) where position == .inText, .verbatim(let text) where position == .inText:
            heldLineBreaks += json.appendEscaped(text)
        case .text, .verbatim, .other:
            keepLineBreaks(of: source)
        }
        return true
    }

    @inline(__always)
    private mutating func keepLineBreaks(of source: RawBytes) {
        for byte in source where byte.is("\n") {
            if position == .inText {
                heldLineBreaks += 1
            } else {
                json.append(byte)
            }
        }
    }

    @inline(__always)
    private mutating func open(_ name: RawBytes) -> Bool {
        let tag = Tag(name)
        guard position != .inText, tag != .unknown else { return false }
        if tag == .plist { return true }

        if position == .afterValue, depth > 0 { json.append(ascii: ",") }
        if tag == .dictionary || tag == .array {
            json.append(ascii: tag == .dictionary ? "{" : "[")
            depth += 1
            position = .beforeValue
        } else {
            json.append(ascii: "\"")
            if tag == .boolean { json.append(name) }
            position = .inText
        }
        return true
    }

    @inline(__always)
    private mutating func close(_ name: RawBytes) -> Bool {
        let tag = Tag(name)
        switch tag {
        case .plist:
            guard position != .inText else { return false }
        case .dictionary, .array:
            guard position != .inText else { return false }
            json.append(ascii: tag == .dictionary ? "}" : "]")
            depth -= 1
            position = .afterValue
        case .key, .text, .boolean, .unknown:
            guard position == .inText else { return false }
            endText(isKey: tag == .key)
        }
        isComplete = tag == .plist
        return true
    }

    @inline(__always)
    private mutating func endText(isKey: Bool) {
        json.append(ascii: "\"")
        if isKey { json.append(ascii: ":") }
        for _ in 0..<heldLineBreaks {
            json.append(ascii: "\n")
        }
        heldLineBreaks = 0
        position = isKey ? .beforeValue : .afterValue
    }
}
