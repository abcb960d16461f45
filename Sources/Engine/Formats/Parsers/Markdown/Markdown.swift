import Support

/// Markdown: its pictures and its links to pictures. It is turned into HTML and read as that.
struct Markdown: ListFormat {
    static let names: [String] = ["markdown", "md"]

    /// A document is held whole, since a link may be defined at its very end.
    private static let largestDocument: Int = 256_000_000
    /// md4c takes time with the square of the links in one paragraph.
    private static let mostLinkLinesInParagraph: Int = 100

    /// Only a document that opens with HTML, as many a README does. `AnyText` finds the others.
    static func recognises(_ start: RawBytes) -> Bool {
        guard let root = XMLScanner.rootName(of: start), !["html", "head", "body"].contains(root) else { return false }
        guard WebPage.recognises(start), !start.trimmed.has("<!") || start.trimmed.has("<!--") else { return false }
        return start.split(separator: UInt8(ascii: "\n")).contains { line in
            let text = RawBytes(rebasing: line)
            return text.find("<") == nil && text.find(text: "![") != nil && text.find(text: "](") != nil
        }
    }

    static func read(_ input: ListInput, into sink: RowSink) throws {
        var breakage: (any Error)?
        do {
            while input.pending.count <= largestDocument, try input.fill(limit: largestDocument) {}
        } catch {
            breakage = error
        }
        guard input.pending.count <= largestDocument else {
            throw Failure("over the limit of \(Format.bytes(largestDocument)) a Markdown document")
        }

        let document = breakage == nil ? input.pending : input.pending.wholeLines
        let page = try withShortParagraphs(document).withUnsafeBytes(MarkdownParser.page)
        try WebPage.addPictures(of: ListInput(MemorySource(page.html)), to: sink)
        if let breakage { throw breakage }

        let otherLinks = Format.count(page.otherLinkCount, "link")
        guard sink.count > 0 else {
            let links = page.otherLinkCount == 0 ? "" : ", and \(otherLinks) not named like one"
            throw Failure("not a list but prose or Markdown with no picture\(links); \(document.openingWords)")
        }
        if page.otherLinkCount > 0 { try sink.notice("\(otherLinks) not named like a picture passed over") }
    }

    /// A blank line before a link changes nothing about it.
    private static func withShortParagraphs(_ document: RawBytes) -> [UInt8] {
        let result = ByteBuffer()
        var linkLineCount = 0
        var rest = document
        while !rest.isEmpty {
            let line = rest.head(rest.firstLine.count + 1)
            rest = rest.rest(from: line.count)
            if line.trimmed.isEmpty { linkLineCount = 0 }
            if line.has("![") || line.has("[") { linkLineCount += 1 }
            if linkLineCount > mostLinkLinesInParagraph {
                result.append(ascii: "\n")
                linkLineCount = 0
            }
            result.append(line)
        }
        return result.take()
    }
}
