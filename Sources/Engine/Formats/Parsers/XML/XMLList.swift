import Support

/// Any XML with a repeated element, such as a sitemap or a catalogue. Each of those elements is a record.
struct XMLList: ListFormat {
    static let names: [String] = ["xml"]

    /// Room for some hundreds of records, and parsed in a few milliseconds.
    private static let firstSampleSize: Int = 128 * 1024
    /// How the sample grows while it has no pictures. Each step parses all of it again.
    private static let sampleGrowth: Int = 4
    /// It stops growing here, since its tree takes some thirty times its size.
    private static let largestSample: Int = 2_000_000

    static func recognises(_ start: RawBytes) -> Bool {
        if start.trimmed.has("<?xml ") { return true }
        // `<https://…>` is an address in brackets.
        guard let root = XMLScanner.rootName(of: start), !root.hasSuffix(":") else { return false }
        // `<b>Heron</b>,…` is a row of a table.
        let line = start.trimmed.firstLine.trimmed
        return line.find(text: "</\(root)>") == nil || line.suffix(1).has(">")
    }

    static func read(_ raw: ListInput, into sink: RowSink) throws {
        let input = try Markup.xml.prepared(raw)
        try sample(input) { $0.find(text: "</") != nil || $0.find(text: "/>") != nil }
        var place = findPlace(in: input, urlField: sink.options.urlField)
        // The records may come after a long list of something else.
        while place?.isCertain != true, !input.isAtEnd, input.pending.count < largestSample {
            let countBefore = input.pending.count
            try input.sample(
                until: { $0.count > countBefore * sampleGrowth }, settlingFor: { $0.count > countBefore * 2 })
            place = findPlace(in: input, urlField: sink.options.urlField)
        }
        if place?.hasPictures != true, input.isAtEnd {
            // A fault in the document explains more than the lack of pictures that it caused.
            try Markup.xml.parse(ListInput(MemorySource(Array(input.pending)))) { _ in }
        }
        guard let place, place.isList else {
            throw Failure("XML with no repeated element and no picture, not a list\(place?.outline ?? "")")
        }
        try read(input, at: place, into: sink)
    }

    static func read(_ input: ListInput, at place: XMLPlace, into sink: RowSink) throws {
        var options = sink.options
        options.urlField = options.urlField.map(XMLRecord.withoutPrefixes)
        options.nameField = options.nameField.map(XMLRecord.withoutPrefixes)
        let choice = try FieldChoice(from: place.records.map(\.fields), options: options)
        try sink.notice(choice.summary)
        sink.shape = .markup

        var reader = XMLRecordReader(place: place, choice: choice, sink: sink)
        try Markup.xml.parse(input) { try reader.handle($0) }
        try reader.finish()
    }

    /// Reads ahead for a first look at the records. A pause ends that once what has come `willDo`.
    static func sample(_ input: ListInput, settlingFor willDo: (RawBytes) -> Bool) throws {
        try input.sample(until: { $0.count >= firstSampleSize }, settlingFor: willDo)
    }

    static func events(in start: RawBytes) -> [Markup.Event] {
        MarkupParser(.xml).feed(start, isLast: false)
    }

    private static func findPlace(in input: ListInput, urlField: String?) -> XMLPlace? {
        guard let root = XMLTree(startingWith: events(in: input.pending)) else { return nil }
        return XMLPlace(likeliestIn: root, urlField: urlField)
    }
}
