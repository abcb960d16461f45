import CMarkdown
import Support

/// Hands the callbacks of md4c to a `MarkdownPage`.
final class MarkdownParser {
    /// Tables, as on GitHub. An indented line is more often a list's than code.
    private static let dialect: Int32 = MD_FLAG_TABLES | MD_FLAG_NOINDENTEDCODEBLOCKS
    /// What a callback returns for the parser to go on.
    private static let goOn: Int32 = 0

    private let page: MarkdownPage = MarkdownPage()
    private var bareAddresses: BareAddresses
    /// How many links and images are open. An address in one of those is only its words.
    private var linkDepth: Int = 0

    private init(document: RawBytes) {
        bareAddresses = BareAddresses(in: document)
    }

    static func page(from document: RawBytes) throws -> MarkdownPage {
        guard let parse = markdown_load() else { throw Failure("Markdown needs md4c; install libmd4c0") }
        let parser = MarkdownParser(document: document)
        var callbacks = makeCallbacks()
        let characters = document.baseAddress?.assumingMemoryBound(to: CChar.self)
        let status = parse(characters, MD_SIZE(document.count), &callbacks, Unmanaged.passUnretained(parser).toOpaque())
        guard status == 0 else { throw Failure("there is not enough memory to read this Markdown") }
        return parser.page
    }

    private static func makeCallbacks() -> MD_PARSER {
        var callbacks = MD_PARSER()
        callbacks.flags = UInt32(dialect)
        callbacks.enter_block = { kind, _, parser in
            if kind == MD_BLOCK_TR { MarkdownParser.at(parser)?.page.openTableRow() }
            return MarkdownParser.goOn
        }
        callbacks.leave_block = { kind, _, parser in
            MarkdownParser.at(parser)?.leave(block: kind)
            return MarkdownParser.goOn
        }
        callbacks.enter_span = { kind, detail, parser in
            MarkdownParser.at(parser)?.enter(span: kind, detail: detail)
            return MarkdownParser.goOn
        }
        callbacks.leave_span = { kind, _, parser in
            MarkdownParser.at(parser)?.leave(span: kind)
            return MarkdownParser.goOn
        }
        callbacks.text = { kind, start, count, parser in
            MarkdownParser.at(parser)?.add(RawBytes(start: start, count: Int(count)), of: kind)
            return MarkdownParser.goOn
        }
        return callbacks
    }

    /// A C callback can capture nothing, so it is given the parser as a pointer.
    private static func at(_ pointer: UnsafeMutableRawPointer?) -> MarkdownParser? {
        guard let pointer else { return nil }
        return Unmanaged<MarkdownParser>.fromOpaque(pointer).takeUnretainedValue()
    }

    private func leave(block kind: MD_BLOCKTYPE) {
        if kind == MD_BLOCK_TD { page.closeTableCell() }
        if kind == MD_BLOCK_TR { page.closeTableRow() }
    }

    private func enter(span kind: MD_SPANTYPE, detail: UnsafeMutableRawPointer?) {
        if kind == MD_SPAN_IMG || kind == MD_SPAN_A { linkDepth += 1 }
        if kind == MD_SPAN_IMG, let image = detail?.load(as: MD_SPAN_IMG_DETAIL.self) {
            page.openImage(at: Self.html(of: image.src), title: Self.html(of: image.title))
        }
        if kind == MD_SPAN_A, let link = detail?.load(as: MD_SPAN_A_DETAIL.self) {
            page.openLink(to: Self.html(of: link.href))
        }
    }

    private func leave(span kind: MD_SPANTYPE) {
        if kind == MD_SPAN_IMG || kind == MD_SPAN_A { linkDepth -= 1 }
        if kind == MD_SPAN_IMG { page.closeImage() }
        if kind == MD_SPAN_A { page.closeLink() }
    }

    private func add(_ text: RawBytes, of kind: MD_TEXTTYPE) {
        let rest = bareAddresses.droppingWhatWasTaken(from: text)
        if kind == MD_TEXT_HTML {
            page.add(markup: rest.text)
        } else if kind == MD_TEXT_NORMAL, linkDepth == 0 {
            addWithAddresses(rest)
        } else {
            page.add(text: Self.html(of: rest.text, kind: kind))
        }
    }

    private func addWithAddresses(_ text: RawBytes) {
        var rest = text
        while let found = bareAddresses.takeFirst(in: rest) {
            page.add(text: Self.html(of: found.before.text, kind: MD_TEXT_NORMAL))
            let address = Self.html(of: found.address.text.replacing("&amp;", with: "&"), kind: MD_TEXT_NORMAL)
            page.openLink(to: address)
            page.add(text: address)
            page.closeLink()
            rest = bareAddresses.droppingWhatWasTaken(from: rest)
        }
        page.add(text: Self.html(of: rest.text, kind: MD_TEXT_NORMAL))
    }

    /// An attribute comes in pieces, so that its entities can be told from its ampersands.
    private static func html(of attribute: MD_ATTRIBUTE) -> String {
        let bytes = RawBytes(start: attribute.text, count: Int(attribute.size))
        var result = ""
        var piece = 0
        while !bytes.isEmpty, attribute.substr_offsets[piece] < attribute.size {
            let range = Int(attribute.substr_offsets[piece])..<Int(attribute.substr_offsets[piece + 1])
            result += html(of: bytes.part(range).text, kind: attribute.substr_types[piece])
            piece += 1
        }
        return result
    }

    private static func html(of text: String, kind: MD_TEXTTYPE) -> String {
        if kind == MD_TEXT_ENTITY { return text }
        if kind == MD_TEXT_NULLCHAR { return "\u{FFFD}" }
        var escaped: [UInt8] = []
        for byte in text.utf8 {
            switch byte.scalar {
            case "&": escaped += "&amp;".utf8
            case "<": escaped += "&lt;".utf8
            case ">": escaped += "&gt;".utf8
            case "\"": escaped += "&quot;".utf8
            default: escaped.append(byte)
            }
        }
        return String(utf8: escaped)
    }
}
