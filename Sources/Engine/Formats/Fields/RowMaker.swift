import Support

/// Makes a row of each record's chosen fields, in any format whose records have fields.
final class RowMaker {
    /// Reads one of `furtherFields`, by its place there, from the record at hand. Valid until the next call.
    typealias FurtherValue = (_ index: Int) -> RawBytes

    static let escapedAmpersand: [UInt8] = Array("&amp;".utf8)

    /// What else a record may be asked for: the picture's smaller versions, its media type, and last its kind.
    let furtherFields: [String]
    private let smallerVersionCount: Int
    private let choice: FieldChoice
    private let filtersByType: Bool
    private let sink: RowSink
    private let nameBuffer: ByteBuffer = ByteBuffer()
    private let rowsBefore: Int
    private var passedOverCount: Int = 0
    private var textPartCount: Int = 0

    init(choice: FieldChoice, sink: RowSink) {
        self.choice = choice
        self.sink = sink
        var fields = choice.pictures.smallerVersions.map(\.name)
        smallerVersionCount = fields.count
        if let filter = choice.typeFilter { fields.append(filter.field) }
        if choice.passesOverText { fields.append(TextPart.typeField) }
        furtherFields = fields
        filtersByType = choice.typeFilter != nil
        rowsBefore = sink.count
    }

    @inline(__always)
    func add(record: RawBytes, name: RawBytes, address: RawBytes, thumbnail: RawBytes, further: FurtherValue) throws {
        // A video with a thumbnail has something to show.
        if filtersByType, thumbnail.isEmpty, isOtherFile(address, ofType: further(smallerVersionCount)) {
            passedOverCount += 1
            return
        }
        var address = address
        if address.isEmpty { address = nextLargest(further) }
        if address.isEmpty, thumbnail.isEmpty, isTextPart(further) {
            textPartCount += 1
            return
        }
        if address.find(bytes: Self.escapedAmpersand) != nil { sink.noteAboutNextRow(.escapedAmpersand) }
        let plainName = choice.isNameHTML ? withoutTags(name) : name
        try sink.add(record: record, name: plainName, address: address, thumbnail: thumbnail)
    }

    /// Tells of the records that got no row.
    func finish() throws {
        let advice = "--url-field \(choice.address) gives every record a row"
        if textPartCount > 0 {
            try sink.flush()
            try sink.notice("\(Format.count(textPartCount, "record")) of text alone passed over; \(advice)")
        }
        guard passedOverCount > 0, let filter = choice.typeFilter else { return }
        guard sink.count > rowsBefore else { throw Failure("no record's \(filter.field) is a picture's; \(advice)") }
        try sink.flush()
        try sink.notice("\(Format.count(passedOverCount, "record")) of other media types passed over; \(advice)")
    }

    private func isOtherFile(_ address: RawBytes, ofType type: RawBytes) -> Bool {
        guard let filter = choice.typeFilter else { return false }
        return !filter.keeps(address: address, ofType: type)
    }

    private func isTextPart(_ further: FurtherValue) -> Bool {
        choice.passesOverText && TextPart.isType(further(furtherFields.count - 1).text)
    }

    private func nextLargest(_ further: FurtherValue) -> RawBytes {
        for index in 0..<smallerVersionCount {
            let address = further(index)
            guard !address.isEmpty else { continue }
            sink.noteAboutNextRow(.onlyThumbnail)
            return address
        }
        return .empty
    }

    private func withoutTags(_ html: RawBytes) -> RawBytes {
        guard html.has("<") else { return html }
        var text = ""
        Markup.parse(htmlFragment: Array(html)) { event in
            switch event {
            case .text(let words): text += words
            case .close("p"), .close("br"), .close("div"), .close("li"): text += " "
            default: break
            }
        }
        nameBuffer.removeAll()
        nameBuffer.append(text.withSingleSpaces)
        return nameBuffer.bytes
    }
}
