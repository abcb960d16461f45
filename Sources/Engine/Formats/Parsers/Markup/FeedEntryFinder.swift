/// Finds the entries in the events of a feed.
struct FeedEntryFinder {
    /// The outermost first.
    private var openTags: [String] = []
    private var bases: XMLBases
    /// The one that is being read.
    private var entry: FeedEntry?

    init(place: ListPlace) {
        bases = XMLBases(listPlace: place)
    }

    /// Returns the entry that this event completes.
    mutating func handle(_ event: Markup.Event) throws -> FeedEntry? {
        switch event {
        case .open(let tag, let attributes): open(tag, attributes: attributes)
        case .text(let text): try add(text: text)
        case .close: return closeTag()
        }
        return nil
    }

    private mutating func open(_ tag: String, attributes: [String: String]) {
        let name = tag.localName
        bases.open(attributes)
        if entry == nil, name == "item" || name == "entry" { entry = FeedEntry(tag: tag, depth: openTags.count) }
        entry?.open(name, attributes: attributes, inside: openTags.last ?? "", base: bases.current)
        openTags.append(tag.hasPrefix("atom:") ? name : tag)
    }

    /// Text belongs to the child of the entry that it lies in, however deep.
    private mutating func add(text: String) throws {
        guard let depth = entry?.depth, let child = openTags.dropFirst(depth + 1).first else { return }
        let field = openTags.last == "media:title" ? "media:title" : child
        try entry?.add(text: text, to: field, base: bases.current)
    }

    private mutating func closeTag() -> FeedEntry? {
        if !openTags.isEmpty { openTags.removeLast() }
        bases.close()
        guard entry?.depth == openTags.count else { return nil }
        return entry.take()
    }
}
