import CXML
import Support

extension Markup {
    /// How far into a document its encoding may be declared. HTML asks for half of this.
    private static let declarationReach: Int = 2048

    /// libxml2 could convert too, but it gives up the rest of a document at the first byte that does not fit.
    func asUTF8(_ input: ListInput) throws -> ListInput {
        let declared = declaredEncoding(in: input.pending)
        if let encoding = TextEncoding.legacy(startingWith: input.pending, declared: declared) {
            return try input.converted(from: encoding)
        }
        // In XML, one damaged character further down would be the end of the list.
        return self == .xml ? try input.converted(from: .utf8) : input
    }

    /// The encoding that an XML declaration or a `meta` tag names, as libxml2 reads them.
    private func declaredEncoding(in start: RawBytes) -> String? {
        // A declaration is ASCII in any encoding, and the other bytes could only stop the parser short of it.
        let head = start.head(Self.declarationReach).trimmed.filter(Unicode.ASCII.isASCII)
        // A page may start with an XML declaration too.
        if let name = head.withUnsafeBytes(Self.encodingInXMLDeclaration) { return name }
        guard self == .html, let written = head.withUnsafeBytes(Self.encodingInMetaTag) else { return nil }
        // Pages put quotes and semicolons around it.
        let unquoted = written.utf8.drop { $0.is("\"") || $0.is("'") }
        let name = String(utf8: unquoted.prefix { $0.isLetter || $0.isDigit || $0.is("-") || $0.is("_") })
        // Browsers pass over a name that they do not know.
        return TextEncoding.isKnown(name) ? name : nil
    }

    private static func encodingInXMLDeclaration(_ head: RawBytes) -> String? {
        var handler = xmlSAXHandler()
        guard let context = xml.makeContext(handler: &handler, userData: nil) else { return nil }
        defer { free(context) }
        xml.push(head, to: context, isLast: false)
        guard let name = context.pointee.encoding ?? context.pointee.input?.pointee.encoding else { return nil }
        return String(cString: name)
    }

    private static func encodingInMetaTag(_ head: RawBytes) -> String? {
        for case .open("meta", let attributes) in MarkupParser(.html).feed(head, isLast: true) {
            if let name = attributes["charset"] { return name }
            let content = (attributes["content"] ?? "").lowercased()
            // An address or a description may have "charset=" in it too.
            let isMediaType = attributes["http-equiv"]?.lowercased() == "content-type" || content.hasPrefix("text/html")
            if isMediaType, let label = content.firstRange(of: "charset=") {
                return String(content[label.upperBound...])
            }
        }
        return nil
    }
}
