import Support

/// A picture's address with other text around it: `![name](url)`, `=IMAGE("url")`, `name url`, `url label`, `url, url`.
struct EmbeddedAddress {
    /// Longer text is an article or a picture's own data.
    private static let longestText: Int = 16 * 1024

    let address: String
    /// The words before it.
    let name: String
    let isOneOfSeveral: Bool

    /// Nil for a plain address, which may have spaces of its own, and for text whose links are no pictures.
    init?(in text: String) {
        guard text.utf8.count < Self.longestText else { return nil }
        guard text.withRawBytes(Self.mayBeIn) else { return nil }
        let bytes = Array(text.utf8)
        guard let start = Self.startOfAddress(in: bytes, from: 0) else { return nil }

        var found = Self.address(in: bytes, at: start)
        isOneOfSeveral = Self.startOfAddress(in: bytes, from: found.endIndex) != nil
        if let last = found.last, last.is(",") || last.is(";") { found.removeLast() }
        address = String(utf8: found)

        if start == 0, !isOneOfSeveral {
            let isAllOneAddress = found.count == bytes.count || text.withoutQuery.isNamedLikePicture
            if isAllOneAddress { return nil }
        }
        let isMarkedAsPicture = text.hasPrefix("![") || text.uppercased().hasPrefix("=IMAGE(")
        guard isMarkedAsPicture || address.withoutQuery.isNamedLikePicture else { return nil }

        let isFormula = text.hasPrefix("=")
        name = isFormula ? "" : Self.withoutMarkup(bytes[..<start])
    }

    /// Whether the text has anything that could set an address apart from other words.
    static func mayBeIn(_ text: RawBytes) -> Bool {
        text.firstOf(" ", "(", "\n", from: 0) < text.count
    }

    private static func startOfAddress(in bytes: [UInt8], from first: Int) -> Int? {
        for index in first..<bytes.count where bytes[index].is("h") {
            let startsWord = index == 0 || " \n(\"".utf8.contains(bytes[index - 1])
            guard startsWord else { continue }
            if bytes.has("http://", at: index) || bytes.has("https://", at: index) { return index }
        }
        return nil
    }

    /// It ends at a space, and if a quote or a bracket opened it, at one of those too.
    private static func address(in bytes: [UInt8], at start: Int) -> ArraySlice<UInt8> {
        let word = bytes[start...].prefix { !$0.isSpace }
        let isEnclosed = start > 0 && !bytes[start - 1].isSpace
        guard isEnclosed else { return word }
        return word.prefix { !$0.is("\"") && !$0.is(")") }
    }

    private static func withoutMarkup(_ words: ArraySlice<UInt8>) -> String {
        String(utf8: words.filter { !"![](\"".utf8.contains($0) }).trimmed
    }
}
