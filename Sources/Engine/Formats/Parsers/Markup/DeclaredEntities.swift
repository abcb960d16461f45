import Support

/// The entities that a document type spells out: `<!ENTITY base "https://example.org">`.
/// One that names a file or an address to read is left out.
enum DeclaredEntities {
    /// By name, as XML that can stand in the entity's place.
    static func values(in documentType: RawBytes) -> [String: [UInt8]] {
        var values: [String: [UInt8]] = [:]
        var offset = 1
        while let start = documentType.find("<", from: offset) {
            offset = start + 1
            if documentType.has("<!--", at: start) {
                offset = documentType.find(text: "-->", from: start) ?? documentType.count
            }
            guard documentType.has("<!ENTITY", at: start) else { continue }

            let nameStart = documentType.skippingSpace(from: start + "<!ENTITY".count)
            let name = documentType.rest(from: nameStart).prefix { !$0.isSpace && !$0.is("<") }
            let opening = documentType.skippingSpace(from: nameStart + name.count)
            guard documentType.has("\"", at: opening) || documentType.has("'", at: opening) else { continue }
            guard let closing = documentType.find(documentType[opening].scalar, from: opening + 1) else { break }
            offset = closing

            // The first declaration of a name is the one that holds.
            let key = String(utf8: name)
            if values[key] == nil { values[key] = escapingQuotes(documentType.part(opening + 1..<closing)) }
        }
        return values
    }

    /// A quote would end the attribute that the entity is used in. A value with tags cannot be used in one.
    private static func escapingQuotes(_ value: RawBytes) -> [UInt8] {
        guard value.find("<") == nil else { return Array(value) }
        return value.flatMap { $0.is("\"") || $0.is("'") ? Array("&#\($0);".utf8) : [$0] }
    }
}
