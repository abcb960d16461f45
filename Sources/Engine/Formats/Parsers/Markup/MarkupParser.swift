import CXML
import Support

/// Collects the callbacks of a libxml2 parser as events. It is told of no entities and given no way to load one.
final class MarkupParser {
    /// The first fault. No event comes after it.
    private(set) var failure: Failure?
    private let markup: Markup
    private var context: xmlParserCtxtPtr?
    private var events: [Markup.Event] = []
    private var hasAllBytes: Bool = false

    init(_ markup: Markup) {
        self.markup = markup
        var handler = markup == .html ? Self.htmlHandler() : Self.xmlHandler()
        handler.characters = { parser, start, count in
            MarkupParser.at(parser)?.add(.text(LibXMLText.text(start, count: Int(count))))
        }
        handler.cdataBlock = handler.characters
        context = markup.makeContext(handler: &handler, userData: Unmanaged.passUnretained(self).toOpaque())
        markup.setReadingOptions(of: context)
    }

    deinit {
        Markup.free(context)
    }

    /// Returns the events that these bytes complete.
    func feed(_ bytes: RawBytes, isLast: Bool) -> [Markup.Event] {
        events = []
        hasAllBytes = isLast
        markup.push(bytes, to: context, isLast: isLast)
        return events
    }

    /// Nothing is a fault in HTML. Nor has it a limit to nesting, since tags that it never closes would count.
    private static func htmlHandler() -> xmlSAXHandler {
        var handler = xmlSAXHandler()
        handler.startElement = { parser, name, attributes in
            MarkupParser.at(parser)?.add(
                .open(LibXMLText.name(name), attributes: LibXMLText.htmlAttributes(attributes)))
        }
        handler.endElement = { parser, name in
            MarkupParser.at(parser)?.add(.close(LibXMLText.name(name)))
        }
        return handler
    }

    private static func xmlHandler() -> xmlSAXHandler {
        var handler = xmlSAXHandler()
        handler.startElementNs = { parser, name, prefix, _, _, _, count, _, pointers in
            let attributes = LibXMLText.xmlAttributes(pointers, count: Int(count))
            MarkupParser.at(parser)?.openXML(LibXMLText.name(name, prefix: prefix), attributes: attributes)
        }
        handler.endElementNs = { parser, name, prefix, _ in
            MarkupParser.at(parser)?.add(.close(LibXMLText.name(name, prefix: prefix)))
        }
        handler.serror = { parser, error in
            guard let error else { return }
            MarkupParser.at(parser)?.handle(error.pointee)
        }
        return handler
    }

    /// A C callback can capture nothing, so it is given the parser as a pointer.
    private static func at(_ pointer: UnsafeMutableRawPointer?) -> MarkupParser? {
        guard let pointer else { return nil }
        return Unmanaged<MarkupParser>.fromOpaque(pointer).takeUnretainedValue()
    }

    /// How many elements are open.
    private var depth: Int { Int(context?.pointee.nameNr ?? 0) }

    private func add(_ event: Markup.Event) {
        if failure == nil { events.append(event) }
    }

    private func fail(with newFailure: Failure) {
        if failure == nil { failure = newFailure }
    }

    private func openXML(_ name: String, attributes: [String: String]) {
        if depth >= Limits.nesting { fail(with: Limits.nestedTooDeep) }
        add(.open(name, attributes: attributes))
    }

    private func handle(_ error: xmlError) {
        guard error.level == XML_ERR_FATAL else { return }
        var cause = "not well-formed"
        if hasAllBytes {
            cause = "the XML is cut off"
        } else if let message = error.message {
            cause = String(cString: message).trimmed
        }
        fail(with: Failure("line \(error.line): \(cause)"))
    }
}
