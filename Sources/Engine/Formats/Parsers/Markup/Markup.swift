import Support

/// XML or HTML, read as a stream of events.
enum Markup {
    case xml
    case html

    enum Event {
        /// Names are in lower case, with their prefix.
        case open(String, attributes: [String: String])
        case close(String)
        case text(String)
    }

    /// Given to the parser at a time, so that few events are held at once.
    private static let chunk: Int = 64 * 1024

    /// The document in the form that `parse` takes.
    func prepared(_ input: ListInput) throws -> ListInput {
        let text = try asUTF8(input)
        // An XML declaration has to come first, and often does not.
        text.consume(text.pending.skippingSpace(from: 0))
        return self == .xml ? try text.converted(by: EntityConversion(text)) : text
    }

    /// HTML inside a record. A summary is often cut in the middle of a tag, and what came before that counts.
    static func parse(htmlFragment: [UInt8], handle: (Event) -> Void) {
        try? html.parse(ListInput(MemorySource(htmlFragment)), handle: handle)
    }

    /// Calls `handle` for each event, as the document arrives.
    func parse(_ input: ListInput, handle: (Event) throws -> Void) throws {
        let parser = MarkupParser(self)
        var bytesSinceEvent = 0
        var isAtEnd = false
        var lastTag = LastTag()
        while !isAtEnd {
            if input.pending.isEmpty {
                let gotMore = try input.fill()
                isAtEnd = !gotMore
            }
            let chunk = Self.firstChunk(of: input.pending)
            lastTag.read(chunk)
            // libxml2 would close the tag itself, with half an address in it.
            if isAtEnd, lastTag.isUnfinished { throw input.problem("the page is cut off") }
            let events = parser.feed(chunk, isLast: isAtEnd)
            input.consume(chunk.count)
            for event in events {
                try handle(event)
            }
            if let failure = parser.failure { throw failure }

            // The parser holds all of a tag or a comment until it ends.
            bytesSinceEvent = events.isEmpty ? bytesSinceEvent + chunk.count : 0
            guard bytesSinceEvent <= Limits.recordBytes else { throw input.problem(Limits.recordTooLarge.description) }
        }
    }

    /// It ends between tags if it can. After half a quoted value, libxml2 2.9 may hold back all the rest of a page.
    private static func firstChunk(of bytes: RawBytes) -> RawBytes {
        guard bytes.count > chunk else { return bytes }
        let lastTagStart = bytes.head(chunk).dropFirst().lastIndex(of: UInt8(ascii: "<"))
        return bytes.head(lastTagStart ?? chunk)
    }
}

extension String {
    /// Markup's line breaks and indentation are not part of a name.
    var withSingleSpaces: String { split(whereSeparator: \.isWhitespace).joined(separator: " ") }

    /// A tag's name without its prefix: `content` for `media:content`.
    var localName: String { String(split(separator: ":").last ?? "") }
}
