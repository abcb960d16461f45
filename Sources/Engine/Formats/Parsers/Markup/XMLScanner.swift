import Support

/// Splits plain XML into tags and text. It knows no entities but the five built in.
///
/// It is here for speed: through libxml2, a property list of a million rows misses the benchmark's target.
enum XMLScanner {
    enum Piece {
        case open(RawBytes, isEmpty: Bool)
        case close(RawBytes)
        case text(RawBytes)
        /// The inside of a CDATA section.
        case verbatim(RawBytes)
        /// A comment, a declaration or a processing instruction.
        case other
    }

    private static let entities: [String: String] = ["amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'"]
    /// From the ampersand to the semicolon, with room for a few leading zeros.
    private static let longestReference: Int = 12

    /// The piece that starts at an offset, and where it ends. Nil if it is not all there.
    @inline(__always)
    static func piece(in bytes: RawBytes, at start: Int) -> (piece: Piece, end: Int)? {
        guard start + 1 < bytes.count else { return nil }
        guard bytes[start].is("<") else {
            guard let end = bytes.find("<", from: start) else { return nil }
            return (.text(bytes.part(start..<end)), end)
        }
        if bytes[start + 1].is("!") || bytes[start + 1].is("?") { return special(in: bytes, at: start) }
        return tag(in: bytes, at: start)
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
            result += text.part(start..<ampersand).text
            let semicolon = text.head(ampersand + longestReference).find(";", from: ampersand)
            if let semicolon, let meaning = character(named: text.part(ampersand + 1..<semicolon).text) {
                result += meaning
                start = semicolon + 1
            } else {
                result += "&"
                start = ampersand + 1
            }
        }
        return result + text.rest(from: start).text
    }

    private static func character(named name: String) -> String? {
        guard name.hasPrefix("#") else { return entities[name] }
        let number = name.hasPrefix("#x") ? UInt32(name.dropFirst(2), radix: 16) : UInt32(name.dropFirst())
        guard let number, let scalar = Unicode.Scalar(number) else { return nil }
        return String(scalar)
    }

    @inline(__always)
    private static func tag(in bytes: RawBytes, at start: Int) -> (piece: Piece, end: Int)? {
        let isClosing = bytes[start + 1].is("/")
        let nameStart = isClosing ? start + 2 : start + 1
        var nameEnd = nameStart
        while nameEnd < bytes.count, isPartOfName(bytes[nameEnd]) {
            nameEnd += 1
        }
        guard nameEnd < bytes.count else { return nil }
        // Most tags end with their name, and need no search.
        let bracket = bytes[nameEnd].is(">") ? nameEnd : bytes.find(">", from: nameEnd)
        guard let bracket else { return nil }

        let name = bytes.part(nameStart..<nameEnd)
        if isClosing { return (.close(name), bracket + 1) }
        return (.open(name, isEmpty: bytes[bracket - 1].is("/")), bracket + 1)
    }

    @inline(__always)
    private static func isPartOfName(_ byte: UInt8) -> Bool {
        byte > UInt8(ascii: " ") && !byte.is(">") && !byte.is("/")
    }

    /// What starts with `<!` or `<?`.
    private static func special(in bytes: RawBytes, at start: Int) -> (piece: Piece, end: Int)? {
        if bytes.has("<![CDATA[", at: start) {
            let contentStart = start + "<![CDATA[".count
            guard let contentEnd = bytes.find(text: "]]>", from: contentStart) else { return nil }
            return (.verbatim(bytes.part(contentStart..<contentEnd)), contentEnd + "]]>".count)
        }
        if bytes.has("<!--", at: start) {
            guard let commentEnd = bytes.find(text: "-->", from: start + "<!--".count) else { return nil }
            return (.other, commentEnd + "-->".count)
        }
        guard let bracket = bytes.find(">", from: start) else { return nil }
        // A document type may have declarations of its own, between square brackets.
        let hasDeclarations = bytes[start + 1].is("!") && bytes.part(start..<bracket).find("[") != nil
        guard hasDeclarations else { return (.other, bracket + 1) }
        guard let declarationsEnd = bytes.find("]", from: start) else { return nil }
        guard let lastBracket = bytes.find(">", from: declarationsEnd) else { return nil }
        return (.other, lastBracket + 1)
    }
}
