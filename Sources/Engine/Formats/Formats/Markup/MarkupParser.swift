import CXML
import Support

/// libxml2's streaming parsers. They are told of no entities and given no way to load one.
final class MarkupParser {
    enum Event {
        /// Names are in lower case, with their prefix.
        case open(String, [String: String])
        case close(String)
        case text(String)
    }

    private static let libraryIsReady: Void = xmlInitParser()

    private let isHTML: Bool
    private var context: xmlParserCtxtPtr?
    private var events: [Event] = []
    private var failure: Failure?

    /// Calls `handle` for each event, as the document arrives.
    static func parse(_ raw: ListInput, asHTML isHTML: Bool, handle: (Event) throws -> Void) throws {
        let input = try encoding(of: raw.pending).map(raw.converted) ?? raw
        // An XML declaration has to come first, and often does not.
        input.consume(input.pending.skippingSpace(from: 0))
        let parser = MarkupParser(isHTML: isHTML)
        var sinceEvent = 0
        var isAtEnd = false
        while !isAtEnd {
            isAtEnd = try input.pending.isEmpty && !input.fill()
            let chunk = input.pending.part(0..<min(input.pending.count, 1 << 16))
            let events = parser.feed(chunk, isLast: isAtEnd)
            input.consume(chunk.count)
            try events.forEach(handle)
            if let failure = parser.failure { throw failure }
            sinceEvent = events.isEmpty ? sinceEvent + chunk.count : 0
            guard sinceEvent <= Limits.recordBytes else { throw input.problem(Limits.recordTooLarge.description) }
        }
    }

    /// Nil for UTF-8. The bytes count for more than the declaration, which often outlives a conversion.
    private static func encoding(of start: RawBytes) -> String? {
        let head = start.part(0..<min(start.count, 2048))
        let marker = ["charset=", "encoding="].compactMap { word in head.find(text: word).map { $0 + word.utf8.count } }
            .min()
        let name = marker.map {
            String(
                utf8: head.dropFirst($0).drop { $0.is("\"") || $0.is("'") }.prefix {
                    $0.isLetter || $0.isDigit || $0.is("-") || $0.is("_")
                }
            ).uppercased()
        }
        let declared = name.flatMap {
            $0.isEmpty || $0.hasPrefix("UTF") ? nil : ["ISO-8859-1", "US-ASCII"].contains($0) ? "WINDOWS-1252" : $0
        }
        if start.allSatisfy({ $0 < 0x80 }) { return declared }
        let whole = start.prefix((start.lastIndex { $0 < 0x80 } ?? -1) + 1)
        return String(validating: whole, as: UTF8.self) == nil ? declared ?? "WINDOWS-1252" : nil
    }

    private init(isHTML: Bool) {
        Self.libraryIsReady
        self.isHTML = isHTML
        var handler = xmlSAXHandler()
        handler.initialized = XML_SAX2_MAGIC
        if isHTML {
            handler.startElement = { MarkupParser.at($0)?.open(String(name: $1), Dictionary(htmlAttributes: $2)) }
            handler.endElement = { MarkupParser.at($0)?.add(.close(String(name: $1))) }
        } else {
            handler.startElementNs = { parser, name, prefix, _, _, _, count, _, attributes in
                MarkupParser.at(parser)?.open(
                    String(name: name, prefix: prefix), Dictionary(xmlAttributes: attributes, count: Int(count)))
            }
            handler.endElementNs = { parser, name, prefix, _ in
                MarkupParser.at(parser)?.add(.close(String(name: name, prefix: prefix)))
            }
        }
        handler.characters = {
            MarkupParser.at($0)?.add(.text(String(utf8: UnsafeBufferPointer(start: $1, count: Int($2)))))
        }
        handler.cdataBlock = handler.characters
        handler.serror = { parser, error in error.map { MarkupParser.at(parser)?.take($0.pointee) } }
        let pointer = Unmanaged.passUnretained(self).toOpaque()
        if isHTML {
            context = htmlCreatePushParserCtxt(&handler, pointer, nil, 0, nil, XML_CHAR_ENCODING_UTF8)
            let options = [
                HTML_PARSE_RECOVER, HTML_PARSE_NONET, HTML_PARSE_IGNORE_ENC, HTML_PARSE_NOERROR, HTML_PARSE_NOWARNING,
            ]
            htmlCtxtUseOptions(context, Int32(options.map(\.rawValue).reduce(XML_PARSE_HUGE.rawValue, |)))
        } else {
            context = xmlCreatePushParserCtxt(&handler, pointer, nil, 0, nil)
            let options = [XML_PARSE_RECOVER, XML_PARSE_NONET, XML_PARSE_IGNORE_ENC, XML_PARSE_NOENT, XML_PARSE_HUGE]
            xmlCtxtUseOptions(context, Int32(options.map(\.rawValue).reduce(0, |)))
        }
    }

    deinit {
        xmlFreeDoc(context?.pointee.myDoc)
        xmlFreeParserCtxt(context)
    }

    private static func at(_ pointer: UnsafeMutableRawPointer?) -> MarkupParser? {
        pointer.map { Unmanaged<MarkupParser>.fromOpaque($0).takeUnretainedValue() }
    }

    private func feed(_ bytes: RawBytes, isLast: Bool) -> [Event] {
        defer { events = [] }
        _ = (isHTML ? htmlParseChunk : xmlParseChunk)(
            context, bytes.baseAddress?.assumingMemoryBound(to: CChar.self), Int32(bytes.count), isLast ? 1 : 0)
        return events
    }

    private func add(_ event: Event) {
        if failure == nil { events.append(event) }
    }

    private func open(_ name: String, _ attributes: [String: String]) {
        // Tags that HTML never closes would count as nesting.
        if !isHTML, Int(context?.pointee.nameNr ?? 0) >= Limits.nesting { failure = failure ?? Limits.nestedTooDeep }
        add(.open(name, attributes))
    }

    private func take(_ error: xmlError) {
        guard !isHTML else { return }
        if [XML_ERR_UNDECLARED_ENTITY, XML_WAR_UNDECLARED_ENTITY].contains(
            xmlParserErrors(UInt32(truncatingIfNeeded: error.code))), let name = error.str1
        {
            // Feeds borrow HTML's entities without saying so.
            let known = htmlEntityLookup(String(cString: name)).flatMap { Unicode.Scalar($0.pointee.value) }
            add(.text(known.map(String.init) ?? "&\(String(cString: name));"))
        } else if error.level == XML_ERR_FATAL, failure == nil {
            let isCutOff = error.code == XML_ERR_DOCUMENT_END.rawValue && context?.pointee.nameNr ?? 0 > 0
            failure = Failure(
                "line \(error.line): "
                    + (isCutOff
                        ? "the feed is cut off"
                        : error.message.map { String(cString: $0).trimmed } ?? "not well-formed"))
        }
    }
}

private typealias Texts = UnsafeMutablePointer<UnsafePointer<xmlChar>?>?

extension [String: String] {
    /// Names and values in turn, until a null name.
    fileprivate init(htmlAttributes texts: Texts) {
        self.init()
        var next = texts
        while let pair = next, pair[0] != nil {
            self[String(name: pair[0])] = pair[1].map { String(cString: $0).trimmed } ?? ""
            next = pair + 2
        }
    }

    /// Five for each: the name, its prefix, its namespace, and where the value starts and ends.
    fileprivate init(xmlAttributes texts: Texts, count: Int) {
        self.init()
        for parts in (0..<count).compactMap({ texts?.advanced(by: $0 * 5) }) {
            guard let start = parts[3], let end = parts[4] else { continue }
            self[String(name: parts[0], prefix: parts[1])] =
                String(utf8: UnsafeBufferPointer(start: start, count: end - start)).trimmed
        }
    }
}

extension String {
    fileprivate init(name: UnsafePointer<xmlChar>?, prefix: UnsafePointer<xmlChar>? = nil) {
        self = [prefix, name].compactMap { $0.map { String(cString: $0) } }.joined(separator: ":").lowercased()
    }

    /// Markup's line breaks and indentation are not part of a name.
    var withSingleSpaces: String { split(whereSeparator: \.isWhitespace).joined(separator: " ") }
}
