import CXML
import Support

/// The calls in which libxml2's two streaming parsers differ.
extension Markup {
    private static let libraryIsReady: Void = xmlInitParser()

    /// libxml2 passes `userData` to each of the handler's callbacks.
    func makeContext(handler: inout xmlSAXHandler, userData: UnsafeMutableRawPointer?) -> xmlParserCtxtPtr? {
        Self.libraryIsReady
        xml_silence_messages()
        handler.initialized = XML_SAX2_MAGIC
        switch self {
        case .xml: return xmlCreatePushParserCtxt(&handler, userData, nil, 0, nil)
        case .html: return htmlCreatePushParserCtxt(&handler, userData, nil, 0, nil, XML_CHAR_ENCODING_UTF8)
        }
    }

    /// Makes the parser forgiving, keeps it off the network, and has it take UTF-8 whatever the document declares.
    func setReadingOptions(of context: xmlParserCtxtPtr?) {
        switch self {
        case .xml:
            let options = [XML_PARSE_RECOVER, XML_PARSE_NONET, XML_PARSE_IGNORE_ENC, XML_PARSE_NOENT, XML_PARSE_HUGE]
            xmlCtxtUseOptions(context, Self.combined(options.map(\.rawValue)))
        case .html:
            let options = [
                HTML_PARSE_RECOVER, HTML_PARSE_NONET, HTML_PARSE_IGNORE_ENC, HTML_PARSE_NOERROR, HTML_PARSE_NOWARNING,
            ]
            htmlCtxtUseOptions(context, Self.combined(options.map(\.rawValue) + [XML_PARSE_HUGE.rawValue]))
        }
    }

    func push(_ bytes: RawBytes, to context: xmlParserCtxtPtr?, isLast: Bool) {
        let characters = bytes.baseAddress?.assumingMemoryBound(to: CChar.self)
        let terminate: Int32 = isLast ? 1 : 0
        switch self {
        case .xml: xmlParseChunk(context, characters, Int32(bytes.count), terminate)
        case .html: htmlParseChunk(context, characters, Int32(bytes.count), terminate)
        }
    }

    static func free(_ context: xmlParserCtxtPtr?) {
        xmlFreeDoc(context?.pointee.myDoc)
        xmlFreeParserCtxt(context)
    }

    private static func combined(_ options: [UInt32]) -> Int32 {
        Int32(options.reduce(0, |))
    }
}

/// Reads what libxml2 passes to a callback.
enum LibXMLText {
    typealias Pointer = UnsafePointer<xmlChar>

    /// An XML attribute is this many pointers: its name, prefix and namespace, and where its value starts and ends.
    private static let pointersPerAttribute: Int = 5

    /// In lower case, as `prefix:name`.
    static func name(_ name: Pointer?, prefix: Pointer? = nil) -> String {
        guard let name else { return "" }
        guard let prefix else { return String(cString: name).lowercased() }
        return "\(String(cString: prefix)):\(String(cString: name))".lowercased()
    }

    static func text(_ start: Pointer?, count: Int) -> String {
        String(utf8: UnsafeBufferPointer(start: start, count: count))
    }

    /// Names and values come in turn, until a null name.
    static func htmlAttributes(_ pointers: UnsafeMutablePointer<Pointer?>?) -> [String: String] {
        guard var pair = pointers else { return [:] }
        var attributes: [String: String] = [:]
        while let key = pair[0] {
            let value = pair[1].map { String(cString: $0) } ?? ""
            attributes[name(key)] = value.trimmed
            pair += 2
        }
        return attributes
    }

    static func xmlAttributes(_ pointers: UnsafeMutablePointer<Pointer?>?, count: Int) -> [String: String] {
        guard let pointers else { return [:] }
        var attributes: [String: String] = [:]
        for index in 0..<count {
            let parts = pointers + index * pointersPerAttribute
            guard let valueStart = parts[3], let valueEnd = parts[4] else { continue }
            attributes[name(parts[0], prefix: parts[1])] = text(valueStart, count: valueEnd - valueStart).trimmed
        }
        return attributes
    }
}
