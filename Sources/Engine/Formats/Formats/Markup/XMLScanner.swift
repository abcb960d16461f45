import Support

/// Splits plain XML into tags and text. libxml2 is several times slower on a property list of a million rows,
/// and such a list needs none of the rest of XML. It knows no entities but the five built in.
struct XMLScanner {
    enum Piece {
        case open(RawBytes, isEmpty: Bool)
        case close(RawBytes)
        case text(RawBytes)
        case verbatim(RawBytes)
        /// A comment, a declaration or a processing instruction.
        case other
    }

    private static let entities: [String: String] = ["amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'"]

    /// The piece that starts at an offset, and where it ends. Nil if it is not all there.
    @inline(__always)
    static func piece(in bytes: RawBytes, at start: Int) -> (piece: Piece, end: Int)? {
        guard start + 1 < bytes.count else { return nil }
        guard bytes[start].is("<") else {
            return bytes.find("<", from: start).map { (.text(bytes.part(start..<$0)), $0) }
        }
        if bytes[start + 1].is("!") || bytes[start + 1].is("?") { return special(in: bytes, at: start) }
        let isClosing = bytes[start + 1].is("/")
        let nameStart = start + (isClosing ? 2 : 1)
        var nameEnd = nameStart
        while nameEnd < bytes.count, bytes[nameEnd] > 0x20, !bytes[nameEnd].is(">"), !bytes[nameEnd].is("/") {
            nameEnd += 1
        }
        guard nameEnd < bytes.count, let end = bytes[nameEnd].is(">") ? nameEnd : bytes.find(">", from: nameEnd) else {
            return nil
        }
        let name = bytes.part(nameStart..<nameEnd)
        return (isClosing ? .close(name) : .open(name, isEmpty: bytes[end - 1].is("/")), end + 1)
    }

    /// The name of the document's first element, in lower case.
    static func rootName(of bytes: RawBytes) -> String? {
        var offset = 0
        while let (piece, end) = piece(in: bytes, at: offset) {
            if case .open(let name, _) = piece { return name.text.lowercased() }
            if case .text(let text) = piece, !text.trimmed.isEmpty { return nil }
            offset = end
        }
        return nil
    }

    /// Replaces character references. Anything else with an ampersand stays as it is.
    static func unescaped(_ text: RawBytes) -> String {
        var result = ""
        var start = 0
        while let ampersand = text.find("&", from: start) {
            let end = text.part(0..<min(text.count, ampersand + 12)).find(";", from: ampersand)
            let meaning = end.flatMap { character(named: text.part(ampersand + 1..<$0).text) }
            result += text.part(start..<ampersand).text + (meaning ?? "&")
            start = (meaning == nil ? ampersand : end ?? ampersand) + 1
        }
        return result + text.rest(from: start).text
    }

    private static func character(named name: String) -> String? {
        guard name.hasPrefix("#") else { return entities[name] }
        let value = name.hasPrefix("#x") ? UInt32(name.dropFirst(2), radix: 16) : UInt32(name.dropFirst())
        return value.flatMap(Unicode.Scalar.init).map(String.init)
    }

    private static func special(in bytes: RawBytes, at start: Int) -> (piece: Piece, end: Int)? {
        if bytes.has("<![CDATA[", at: start) {
            return bytes.find(text: "]]>", from: start).map { (.verbatim(bytes.part(start + 9..<$0)), $0 + 3) }
        }
        if bytes.has("<!--", at: start) { return bytes.find(text: "-->", from: start + 4).map { (.other, $0 + 3) } }
        guard let end = bytes.find(">", from: start) else { return nil }
        guard bytes[start + 1].is("!"), bytes.part(0..<end).find("[", from: start) != nil else {
            return (.other, end + 1)
        }
        return bytes.find("]", from: start).flatMap { bytes.find(">", from: $0) }.map { (.other, $0 + 1) }
    }
}
