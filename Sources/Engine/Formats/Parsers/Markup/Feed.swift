import Foundation
import Support

/// RSS and Atom, with enclosures and Media RSS. An entry with several pictures is several rows.
struct Feed: ListFormat {
    static let names: [String] = ["feed", "rss", "atom"]

    private static let rootNames: Set<String> = ["rss", "feed", "rdf"]

    static func recognises(_ start: RawBytes) -> Bool {
        guard let root = XMLScanner.rootName(of: start) else { return false }
        return rootNames.contains(root.localName)
    }

    static func read(_ raw: ListInput, into sink: RowSink) throws {
        let input = try Markup.xml.prepared(raw)
        try XMLList.sample(input) { $0.find(text: "</item>") != nil || $0.find(text: "</entry>") != nil }
        if let place = try betterPlace(in: XMLList.events(in: input.pending), for: sink) {
            try XMLList.read(input, at: place, into: sink)
            return
        }

        sink.shape = .markup
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        var finder = FeedEntryFinder(place: sink.place)
        try Markup.xml.parse(input) { event in
            guard let entry = try finder.handle(event) else { return }
            let name = entry.title
            let record = Array(try encoder.encode(entry.details))
            for picture in entry.rowPictures() {
                try sink.add(name: name, address: picture.address, thumbnail: picture.thumbnail ?? "", record: record)
            }
        }
    }

    /// Shops and catalogues keep their pictures in elements of their own. Nil if it reads as well as a feed.
    private static func betterPlace(in events: [Markup.Event], for sink: RowSink) throws -> XMLPlace? {
        var finder = FeedEntryFinder(place: sink.place)
        var entries: [FeedEntry] = []
        for event in events where entries.count < FieldChoice.sampleSize {
            if let entry = try finder.handle(event) { entries.append(entry) }
        }
        let withPictures = entries.count { !$0.rowPictures()[0].address.isEmpty }
        let urlField = sink.options.urlField
        let isPlainFeed = withPictures * 2 > entries.count && urlField == nil
        guard !isPlainFeed, let root = XMLTree(startingWith: events) else { return nil }

        let place = XMLPlace(ofTag: entries.first?.tag, in: root, urlField: urlField)
        let toBeat = urlField == nil ? withPictures * 2 : 0
        return place.isRepeated && place.pictureCount > toBeat ? place : nil
    }
}
