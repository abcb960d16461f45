import Support

/// Writes an XML property list as JSON, line for line, so that a fault found later has the right line number.
final class XMLPropertyList: Conversion {
    private struct State {
        var isInText: Bool = false
        var needsComma: Bool = false
        var heldLineBreaks: Int = 0
        var depth: Int = 0
        var isClosed: Bool = false
    }

    let input: ListInput
    private let json: ByteBuffer = ByteBuffer()
    private var state: State = State()

    init(_ input: ListInput) {
        self.input = input
    }

    func convert() throws -> [UInt8] {
        let (bytes, json) = (input.pending, json)
        var (state, offset) = (state, 0)
        var isValid = true
        while isValid, let (piece, end) = XMLScanner.piece(in: bytes, at: offset) {
            isValid = Self.write(piece, source: bytes.part(offset..<end), to: json, &state)
            if isValid { offset = end }
        }
        self.state = state
        input.consume(offset)
        if !isValid, json.count == 0 {
            throw input.problem(
                "this does not belong in a property list: \(input.pending.prefix(30).prefix { !$0.is("\n") }.map(\.scalar).map(String.init).joined())"
            )
        }
        return json.take()
    }

    func checkEnd() throws {
        guard state.isClosed else { throw input.problem("the property list is cut off", at: input.pending.count) }
    }

    @inline(__always)
    private static func write(_ piece: XMLScanner.Piece, source: RawBytes, to json: ByteBuffer, _ state: inout State)
        -> Bool
    {
        switch piece {
        case .text(let text) where state.isInText && text.find("&") != nil:
            state.heldLineBreaks += json.appendEscaped(XMLScanner.unescaped(text))
        case .text(let text) where state.isInText, .verbatim(let text) where state.isInText:
            state.heldLineBreaks += json.appendEscaped(text)
        case .text, .verbatim, .other:
            for byte in source where byte.is("\n") {
                if state.isInText { state.heldLineBreaks += 1 } else { json.append(byte) }
            }
        case .open(let tag, let isEmpty):
            return !state.isInText && open(tag, to: json, &state) && (!isEmpty || close(tag, to: json, &state))
        case .close(let tag): return close(tag, to: json, &state)
        }
        return true
    }

    @inline(__always)
    private static func open(_ tag: RawBytes, to json: ByteBuffer, _ state: inout State) -> Bool {
        let isText =
            tag.spells("key") || tag.spells("string")
            || ["integer", "real", "date", "data", "true", "false"].contains(where: tag.spells)
        guard isText || tag.spells("dict") || tag.spells("array") else { return tag.spells("plist") }
        if state.needsComma, state.depth > 0 { json.append(UInt8(ascii: ",")) }
        (state.needsComma, state.isInText) = (false, isText)
        json.append(UInt8(ascii: isText ? "\"" : tag.spells("dict") ? "{" : "["))
        if tag.spells("true") || tag.spells("false") { json.append(tag) }
        if !isText { state.depth += 1 }
        return true
    }

    @inline(__always)
    private static func close(_ tag: RawBytes, to json: ByteBuffer, _ state: inout State) -> Bool {
        let isContainer = tag.spells("dict") || tag.spells("array")
        guard state.isInText != (isContainer || tag.spells("plist")) else { return false }
        state.isClosed = tag.spells("plist")
        if state.isClosed { return true }
        json.append(UInt8(ascii: !isContainer ? "\"" : tag.spells("dict") ? "}" : "]"))
        if tag.spells("key") { json.append(UInt8(ascii: ":")) }
        for _ in 0..<state.heldLineBreaks { json.append(0x0A) }
        (state.needsComma, state.isInText, state.heldLineBreaks) = (!tag.spells("key"), false, 0)
        if isContainer { state.depth -= 1 }
        return true
    }
}
