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

    /// Calls `handle` for each event, as the document arrives.
    func parse(_ input: ListInput, handle: (Event) throws -> Void) throws {
        let declared = declaredEncoding(in: input.pending)
        // libxml2 could convert too, but it gives up the rest of a document at the first byte that does not fit.
        if let encoding = TextEncoding.legacy(startingWith: input.pending, declared: declared) {
            try parse(utf8: input.converted(from: encoding), handle: handle)
        } else {
            try parse(utf8: input, handle: handle)
        }
    }

    func parse(utf8 input: ListInput, handle: (Event) throws -> Void) throws {
        // An XML declaration has to come first, and often does not.
        input.consume(input.pending.skippingSpace(from: 0))
        let parser = MarkupParser(self)
        var bytesSinceEvent = 0
        var isAtEnd = false
        while !isAtEnd {
            if input.pending.isEmpty {
                let gotMore = try input.fill()
                isAtEnd = !gotMore
            }
            let chunk = input.pending.head(Self.chunk)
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
}

extension String {
    /// Markup's line breaks and indentation are not part of a name.
    var withSingleSpaces: String { split(whereSeparator: \.isWhitespace).joined(separator: " ") }

    /// A tag's name without its prefix: `content` for `media:content`.
    var localName: String { String(split(separator: ":").last ?? "") }
}
