import Foundation
import Support

/// RSS and Atom, with enclosures and Media RSS. An entry with several pictures is several rows.
struct Feed: ListFormat {
    static let names: [String] = ["feed", "rss", "atom"]

    private static let rootNames: Set<String> = ["rss", "feed", "rdf"]

    private let sink: RowSink
    private let encoder: JSONEncoder = JSONEncoder()
    /// The outermost first.
    private var openTags: [String] = []
    /// The one that is being read.
    private var entry: FeedEntry?

    static func recognises(_ start: RawBytes) -> Bool {
        guard let root = XMLScanner.rootName(of: start) else { return false }
        return rootNames.contains(root.localName)
    }

    static func read(_ input: ListInput, into sink: RowSink) throws {
        sink.shape = .json
        var feed = Feed(sink: sink)
        try Markup.xml.parse(input) { event in
            switch event {
            case .open(let tag, let attributes): try feed.open(tag, attributes: attributes)
            case .text(let text): try feed.add(text: text)
            case .close: try feed.closeTag()
            }
        }
    }

    private init(sink: RowSink) {
        self.sink = sink
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    }

    private mutating func open(_ tag: String, attributes: [String: String]) throws {
        let name = tag.localName
        if let base = attributes["xml:base"] { try sink.move(to: sink.place.rebased(to: base)) }
        if entry == nil, name == "item" || name == "entry" { entry = FeedEntry(depth: openTags.count) }
        entry?.open(name, attributes: attributes, inside: openTags.last ?? "")
        openTags.append(tag.hasPrefix("atom:") ? name : tag)
    }

    /// Text belongs to the child of the entry that it lies in, however deep.
    private mutating func add(text: String) throws {
        guard let depth = entry?.depth, let child = openTags.dropFirst(depth + 1).first else { return }
        let field = openTags.last == "media:title" ? "media:title" : child
        try entry?.add(text: text, to: field)
    }

    private mutating func closeTag() throws {
        if !openTags.isEmpty { openTags.removeLast() }
        guard let finished = entry, finished.depth == openTags.count else { return }
        entry = nil

        let name = finished.title
        let record = Array(try encoder.encode(finished.details))
        for picture in try finished.rowPictures() {
            try sink.add(name: name, address: picture.address, thumbnail: picture.thumbnail ?? "", record: record)
        }
    }
}
