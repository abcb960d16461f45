import Support

/// RSS and Atom, with enclosures and Media RSS. An entry with several pictures is several rows.
struct Feed: ListFormat {
    private struct Version {
        let address: String
        let width: Int
    }

    private struct Entry {
        var texts: [String: String] = [:]
        /// Each picture, in all the sizes it comes in.
        var pictures: [[Version]] = []
        var thumbnails: [(picture: Int?, address: String)] = []
        var link: String = ""
        var byteCount: Int = 0
    }

    static let names: [String] = ["feed", "rss", "atom"]

    private var entry: Entry?
    private var openTags: [String] = []
    private var entryDepth: Int = 0
    private var groupHasPicture: Bool = false

    static func recognises(_ start: RawBytes) -> Bool {
        ["rss", "feed", "rdf"].contains(XMLScanner.rootName(of: start)?.split(separator: ":").last)
    }

    static func read(_ input: ListInput, into sink: RowSink) throws {
        var feed = Feed()
        sink.shape = .json(isLines: false)
        try MarkupParser.parse(input, asHTML: false) { try feed.handle($0, sink: sink) }
    }

    private mutating func handle(_ event: MarkupParser.Event, sink: RowSink) throws {
        switch event {
        case .open(let tag, let attributes):
            let name = String(tag.split(separator: ":").last ?? "")
            if let base = attributes["xml:base"] { try sink.move(to: sink.place.rebased(to: base)) }
            if entry == nil, name == "item" || name == "entry" { (entry, entryDepth) = (Entry(), openTags.count) }
            open(name, attributes)
            openTags.append(tag.hasPrefix("atom:") ? name : tag)
        case .text(let text):
            guard let field = openTags.dropFirst(entryDepth + 1).first else { return }
            entry?.texts[openTags.last == "media:title" ? "media:title" : field, default: ""] += text
            entry?.byteCount += text.utf8.count
            guard entry?.byteCount ?? 0 <= Limits.recordBytes else { throw Limits.recordTooLarge }
        case .close:
            _ = openTags.popLast()
            if openTags.count == entryDepth, let finished = entry.take() { try Self.add(finished, to: sink) }
        }
    }

    private mutating func open(_ name: String, _ attributes: [String: String]) {
        let isInGroup = openTags.last?.hasSuffix(":group") == true
        if name == "group" { groupHasPicture = false }
        guard var current = entry.take() else { return }
        defer { entry = current }
        guard let address = attributes["url"] ?? attributes["href"] ?? attributes["src"], !address.isEmpty else {
            return
        }
        switch name {
        case "thumbnail", "image", "img":
            let isNested = openTags.last?.hasSuffix(":content") == true || isInGroup
            current.thumbnails.append((isNested ? current.pictures.indices.last : nil, address))
        case "link" where attributes["rel"] ?? "alternate" == "alternate": current.link = address
        case "enclosure", "content", "link":
            let kind = attributes["medium"] ?? attributes["type"] ?? (name == "link" ? "" : "image")
            let isPicture = kind.hasPrefix("image") ? !Value(address).isPage : Value(address).isPicture
            guard isPicture, name != "link" || attributes["rel"] == "enclosure",
                !current.pictures.joined().contains(where: { $0.address == address })
            else { return }
            // Sizes of one picture often come ungrouped, and differ only in their query.
            let isResized =
                attributes["width"] != nil
                && current.pictures.last?.contains {
                    $0.address.prefix { $0 != "?" } == address.prefix { $0 != "?" }
                        && "\($0.width)" != attributes["width"] && $0.width > 0
                } == true
            if !isResized, !isInGroup || !groupHasPicture { current.pictures.append([]) }
            groupHasPicture = isInGroup
            current.pictures[current.pictures.count - 1].append(
                Version(address: address, width: attributes["width"].flatMap { Int($0) } ?? 0))
        default: break
        }
    }

    private static func add(_ entry: Entry, to sink: RowSink) throws {
        let name = (entry.texts["title"] ?? entry.texts["media:title"] ?? "").withSingleSpaces
        var details = entry.texts.mapValues { String($0.prefix(500)).withSingleSpaces }.filter {
            !$1.isEmpty && !$1.contains("<")
        }
        if !entry.link.isEmpty { details["link"] = entry.link }
        let record =
            "{" + details.sorted(by: <).map { "\($0.jsonQuoted):\($1.jsonQuoted)" }.joined(separator: ",") + "}"
        guard !entry.pictures.isEmpty else {
            let html = ["content:encoded", "content", "description", "summary"].compactMap { entry.texts[$0] }.joined()
            let address =
                try entry.thumbnails.first?.address ?? WebPage.firstPicture(in: html)
                ?? [entry.link, details["link"] ?? ""].first { Value($0).isPicture }
            return try sink.add(name: name, address: address ?? "", record: record)
        }
        // Blogs put their author's avatar beside each entry's pictures.
        let others = entry.pictures.enumerated().filter { !$0.element[0].address.contains("/avatar") }
        for (index, versions) in others.isEmpty ? Array(entry.pictures.enumerated()) : others {
            let sizes = versions.sorted { $0.width > $1.width }
            // A thumbnail that names no picture can only be trusted where there is just one.
            let thumbnail = entry.thumbnails.first {
                $0.picture == index || ($0.picture == nil && max(1, others.count) == 1)
            }
            let smallest = sizes.last.flatMap { $0.width < sizes[0].width ? $0.address : nil }
            try sink.add(
                name: name, address: sizes[0].address, small: thumbnail?.address ?? smallest ?? "", record: record)
        }
    }
}
