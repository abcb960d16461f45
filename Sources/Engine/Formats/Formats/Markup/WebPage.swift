import Networking
import Support

/// HTML: its pictures and its links to pictures, which covers a server's folder index.
struct WebPage: ListFormat {
    private struct Picture {
        var name: String = ""
        var address: String
        var small: String = ""
    }

    static let names: [String] = ["html"]

    /// Where pages keep the real address until a script loads it.
    private static let lazyAttributes: [String] = [
        "data-src", "data-original", "data-lazy-src", "data-lazy", "data-url",
    ]
    private static let openingTags: Set<String> = [
        "html", "head", "body", "title", "meta", "base", "link", "script", "style", "div", "p", "a", "img", "ul", "ol",
        "li", "h1", "h2", "table", "pre", "figure", "picture", "section", "article", "main", "span",
    ]

    /// The link to a picture that is open, and whether an `img` inside it has given it a name.
    private var link: Picture?
    private var linkText: String = ""
    private var lastAddress: String = ""
    private var isInNoscript: Bool = false
    /// The `srcset` of a `source`, for the `img` that follows it.
    private var sourceSet: String?
    /// The pictures of the figure that is open, which wait for its caption.
    private var figure: (pictures: [Picture], caption: String, isInCaption: Bool)?

    static func recognises(_ start: RawBytes) -> Bool {
        start.trimmed.prefix(14).map(\.lowercased).has("<!doctype html")
            || openingTags.contains(XMLScanner.rootName(of: start) ?? "")
    }

    static func read(_ input: ListInput, into sink: RowSink) throws {
        var page = WebPage()
        var hasBase = false
        try MarkupParser.parse(input, asHTML: true) { event in
            if case .open("base", let attributes) = event, let base = attributes["href"], !hasBase {
                try sink.move(to: sink.place.rebased(to: base))
                hasBase = true
            }
            for picture in page.handle(event) {
                try sink.add(
                    name: picture.name, address: sink.place.entry(forLink: picture.address),
                    small: sink.place.entry(forLink: picture.small))
            }
        }
        guard sink.count > 0 else {
            throw Failure("an HTML page with no pictures; any that its scripts add cannot be seen")
        }
    }

    static func firstPicture(in html: String) throws -> String? {
        guard html.contains("<") else { return nil }
        var (page, found): (WebPage, [Picture]) = (WebPage(), [])
        let input = ListInput(MemorySource(Array(html.utf8)))
        try MarkupParser.parse(input, asHTML: true) { found += page.handle($0) }
        return found.first?.address
    }

    /// Returns the pictures that this event completes.
    private mutating func handle(_ event: MarkupParser.Event) -> [Picture] {
        let found = pictures(after: event)
        guard figure != nil else {
            if case .open("figure", _) = event { figure = ([], "", false) }
            return found
        }
        figure?.pictures += found
        switch event {
        case .open("figcaption", _): figure?.isInCaption = true
        case .close("figcaption"): figure?.isInCaption = false
        case .text(let text) where figure?.isInCaption == true && figure?.caption.utf8.count ?? 0 < 1000:
            figure?.caption += text
        case .close("figure"), .close("html"):
            guard let (pictures, caption, _) = figure.take() else { break }
            return pictures.map {
                Picture(
                    name: $0.name.isEmpty ? caption.withSingleSpaces : $0.name, address: $0.address, small: $0.small)
            }
        default: break
        }
        return []
    }

    private mutating func pictures(after event: MarkupParser.Event) -> [Picture] {
        switch event {
        case .open("a", let attributes):
            let unclosed = closeLink()
            // A wiki's page about a picture is named like one, but with a colon.
            let address = attributes["href"].flatMap { href in
                Value("/" + href).isPicture
                    && href.split(separator: "/").last?.prefix { $0 != "?" }.contains(":") == false ? href : nil
            }
            link = address.map { Picture(name: attributes["title"] ?? "", address: $0) }
            return unclosed
        case .close("a"), .close("html"): return closeLink()
        case .text(let text) where link != nil && linkText.utf8.count < 1000: linkText += text
        case .open("noscript", _): isInNoscript = true
        case .close("noscript"): isInNoscript = false
        // One with a `media` condition may be another crop.
        case .open("source", let attributes) where attributes["media"] == nil:
            sourceSet = attributes["srcset"] ?? sourceSet
        case .close("picture"): sourceSet = nil
        case .open("img", var attributes):
            attributes["srcset"] = attributes["srcset"] ?? sourceSet
            guard let picture = Self.picture(from: attributes), !isInNoscript || picture.address != lastAddress else {
                return []
            }
            lastAddress = picture.address
            guard let outer = link, outer.small.isEmpty else { return [picture] }
            link = Picture(
                name: picture.name.isEmpty ? outer.name : picture.name, address: outer.address,
                small: picture.small.isEmpty ? picture.address : picture.small)
        default: break
        }
        return []
    }

    private mutating func closeLink() -> [Picture] {
        defer { linkText = "" }
        guard var picture = link.take() else { return [] }
        // A folder index shortens long names.
        if picture.name.isEmpty, !linkText.hasSuffix("..>") { picture.name = linkText.withSingleSpaces }
        return [picture]
    }

    private static func picture(from attributes: [String: String]) -> Picture? {
        let name = [attributes["alt"], attributes["title"]].compactMap(\.self).first { !$0.isEmpty } ?? ""
        let lazy = lazyAttributes.compactMap { attributes[$0] }.first { !$0.isEmpty }
        let sizes = candidates(
            in: attributes["data-srcset"] ?? attributes["data-lazy-srcset"] ?? attributes["srcset"] ?? "")
        // Tracking pixels, and the icons of a folder index, which are called [DIR] or [IMG].
        let isDot = lazy == nil && attributes["width"] == "1" && attributes["height"] == "1"
        let isIcon = name.hasPrefix("[") && name.hasSuffix("]") && name.count <= 11 && name == name.uppercased()
        guard !isDot, !isIcon, let address = sizes.last ?? lazy ?? attributes["src"], !address.isEmpty else {
            return nil
        }
        return Picture(name: name.withSingleSpaces, address: address, small: sizes.count > 1 ? sizes[0] : "")
    }

    /// The addresses of a `srcset`, smallest first. They may have commas in them, but no spaces.
    private static func candidates(in srcset: String) -> [String] {
        var found: [(address: Substring, size: Double)] = []
        var rest = srcset[...]
        while true {
            rest = rest.drop { $0.isWhitespace || $0 == "," }
            let address = rest.prefix { !$0.isWhitespace }
            guard !address.isEmpty else {
                return found.sorted { $0.size < $1.size }.map { String($0.address) }.filter { !$0.hasPrefix("data:") }
            }
            let size = address.hasSuffix(",") ? "" : rest[address.endIndex...].prefix { $0 != "," }
            found.append((address.hasSuffix(",") ? address.dropLast() : address, Double(size.trimmed.dropLast()) ?? 1))
            rest = rest[address.endIndex...].dropFirst(size.count)
        }
    }
}
