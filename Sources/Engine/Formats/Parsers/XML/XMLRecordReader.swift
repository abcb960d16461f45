import Catalog
import Support

/// Makes rows of the records in a document's events: one for each picture.
struct XMLRecordReader {
    /// In characters. The whole of an article is not worth keeping for each row.
    private static let longestDetail: Int = 500
    /// What an element takes at least, as in `<a/>`.
    private static let bytesPerElement: Int = 4

    private let path: [String]
    private let choice: FieldChoice
    private let sink: RowSink
    private let rows: RowMaker
    private let furtherBuffer: ByteBuffer = ByteBuffer()
    private var bases: XMLBases
    /// Around the record, the outermost first.
    private var openTags: [String] = []
    private var builder: XMLTree.Builder = XMLTree.Builder()
    private var recordBytes: Int = 0

    init(place: XMLPlace, choice: FieldChoice, sink: RowSink) {
        path = place.path
        self.choice = choice
        self.sink = sink
        rows = RowMaker(choice: choice, sink: sink)
        bases = XMLBases(listPlace: sink.place)
    }

    mutating func handle(_ event: Markup.Event) throws {
        switch event {
        case .open(let tag, let attributes):
            bases.open(attributes)
            if builder.isBuilding || tag == path.last {
                try build(event, size: attributes.values.map(\.utf8.count).reduce(Self.bytesPerElement, +))
            } else {
                openTags.append(tag)
            }
        case .text(let text):
            if builder.isBuilding { try build(event, size: text.utf8.count) }
        case .close:
            bases.close()
            if builder.isBuilding {
                try build(event, size: 0)
            } else if !openTags.isEmpty {
                openTags.removeLast()
            }
        }
    }

    func finish() throws {
        try rows.finish()
    }

    private mutating func build(_ event: Markup.Event, size: Int) throws {
        recordBytes += size
        guard recordBytes <= Limits.recordBytes else { throw Limits.recordTooLarge.about("row \(sink.count + 1)") }
        guard let tree = builder.handle(event, base: bases.current) else { return }
        recordBytes = 0

        let elements = tree.withInnerRecords
        // Elsewhere in the document, or around others, the same tag is a record only if it has a picture.
        let isExpected = elements.count == 1 && openTags == path.dropLast()
        for element in elements {
            let record = XMLRecord(element)
            let pictures = record.pictures(in: choice.address)
            if isExpected || !pictures.isEmpty { try addRows(of: record, pictures: pictures) }
        }
    }

    private func addRows(of record: XMLRecord, pictures: [XMLRecord.Value]) throws {
        let names = XMLCompanions(record, field: choice.name, of: pictures)
        let thumbnails = XMLCompanions(record, field: choice.thumbnail, of: pictures)
        let further = rows.furtherFields.map { XMLCompanions(record, field: $0, of: pictures) }
        let fields = record.fields

        func addRow(of picture: XMLRecord.Value?) throws {
            let name = names.value(beside: picture)
            let thumbnail = thumbnails.value(beside: picture)
            let details = Self.json(of: fields, replacing: [picture, name, thumbnail].compactMap { $0 })
            try add(details, name: name?.text.withSingleSpaces ?? "", picture: picture, thumbnail: thumbnail) { index in
                furtherBuffer.removeAll()
                furtherBuffer.append(further[index].value(beside: picture)?.resolved ?? "")
                return furtherBuffer.bytes
            }
        }
        if pictures.isEmpty { try addRow(of: nil) }
        for picture in pictures {
            try addRow(of: picture)
        }
    }

    private func add(
        _ details: [UInt8], name: String, picture: XMLRecord.Value?, thumbnail: XMLRecord.Value?,
        further: RowMaker.FurtherValue
    ) throws {
        try details.withUnsafeBytes { details in
            try name.withRawBytes { name in
                try (picture?.resolved ?? "").withRawBytes { address in
                    try (thumbnail?.resolved ?? "").withRawBytes { thumbnail in
                        try rows.add(
                            record: details, name: name, address: address, thumbnail: thumbnail, further: further)
                    }
                }
            }
        }
    }

    /// A row's fields are kept as JSON, with its own values where the record has several.
    private static func json(of fields: [Field], replacing own: [XMLRecord.Value]) -> [UInt8] {
        let json = ByteBuffer()
        json.append(ascii: "{")
        for field in fields {
            let text = own.first { $0.field == field.name }?.text ?? field.value
            json.append(json.count == 1 ? "\"" : ",\"")
            json.appendEscaped(field.name)
            json.append("\":\"")
            json.appendEscaped(String(text.prefix(longestDetail)))
            json.append(ascii: "\"")
        }
        json.append(ascii: "}")
        return json.take()
    }
}
