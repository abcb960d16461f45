import Support

/// HTML: its pictures and its links to pictures, which covers a server's folder index.
struct WebPage: ListFormat {
    static let names: [String] = ["html"]

    private static let doctype: String = "<!doctype html"
    /// What a page, or a piece cut from one, may start with.
    private static let openingTags: Set<String> = [
        "html", "head", "body", "title", "meta", "base", "link", "script", "style", "div", "p", "a", "img", "ul", "ol",
        "li", "h1", "h2", "table", "pre", "figure", "picture", "section", "article", "main", "span",
        "h3", "center", "header", "nav", "form", "tr", "td", "tbody", "br", "blockquote", "details", "iframe",
    ]

    static func recognises(_ start: RawBytes) -> Bool {
        let opening = start.trimmed.prefix(doctype.count).map(\.lowercased)
        if opening.has(doctype) { return true }
        guard let root = XMLScanner.rootName(of: start) else { return false }
        // Databases call the root of their exports "table" too.
        if root == "table", start.trimmed.has("<?xml") { return false }
        return openingTags.contains(root)
    }

    static func read(_ input: ListInput, into sink: RowSink) throws {
        try addPictures(of: Markup.html.prepared(input), to: sink)
        guard sink.count > 0 else {
            throw Failure("an HTML page with no pictures; any that its scripts add cannot be seen")
        }
    }

    /// The page is in UTF-8.
    static func addPictures(of input: ListInput, to sink: RowSink) throws {
        var finder = PictureFinder()
        var hasBase = false
        try Markup.html.parse(input) { event in
            // Only the first `base` counts.
            if !hasBase, case .open("base", let attributes) = event, let base = attributes["href"] {
                try sink.move(to: sink.place.rebased(to: base))
                hasBase = true
            }
            for picture in finder.handle(event) {
                try add(picture, to: sink)
            }
        }
    }

    static func firstPicture(in html: String) -> String? {
        guard html.contains("<") else { return nil }
        var finder = PictureFinder()
        var found: [PagePicture] = []
        Markup.parse(htmlFragment: Array(html.utf8)) { event in
            found += finder.handle(event)
        }
        return found.first?.address
    }

    private static func add(_ picture: PagePicture, to sink: RowSink) throws {
        let address = sink.place.entry(forLink: picture.address)
        let thumbnail = sink.place.entry(forLink: picture.thumbnail ?? "")
        try sink.add(name: picture.name, address: address, thumbnail: thumbnail)
    }
}
