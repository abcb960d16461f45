import Support

/// JSON and JSON Lines. The start of the document says where the records are; then it is read as a stream.
struct JSONList: ListFormat {
    static let names: [String] = ["json", "jsonl"]

    /// A line such as `[draft] harbour.jpg` is not JSON.
    static func recognises(_ start: RawBytes) -> Bool {
        let text = start.rest(from: start.skippingRemarks(from: 0)).trimmed
        guard let first = text.first else { return false }
        switch first.scalar {
        case "{": return isStartOfObject(text.rest(from: 1))
        case "[": return isStartOfArray(text.rest(from: 1))
        default: return false
        }
    }

    static func read(_ input: ListInput, into sink: RowSink) throws {
        let stream = JSONStream(input)
        guard let place = try findRecords(in: input, urlField: sink.options.urlField) else {
            try stream.checkToEnd()
            return
        }
        // A fault in the document explains more than the lack of fields that it caused.
        func explainLackOfRows() throws {
            if input.isAtEnd { try stream.checkToEnd() }
        }
        let fields = place.fields
        guard !fields.isEmpty else {
            try explainLackOfRows()
            return
        }
        let choice: FieldChoice
        do {
            choice = try FieldChoice(from: fields, options: sink.options)
        } catch {
            try explainLackOfRows()
            throw error
        }
        // In a map of empty arrays, the keys alone are not rows.
        if place.records.allSatisfy(\.value.isEmptyArray) {
            try explainLackOfRows()
            return
        }

        if choice.address != JSONValue.wholeField { try sink.notice(choice.summary) }
        sink.shape = place.steps.isEmpty ? .jsonLines : .json
        try JSONRecordReader(stream: stream, steps: place.steps, choice: choice, sink: sink).readAll()
    }

    /// Reads ahead until the place is clear. Nil if the document is broken before its first address.
    private static func findRecords(in input: ListInput, urlField: String?) throws -> RecordPlace? {
        var judgedCount: Int?
        var latest: RecordPlace?
        // Judging is slow, so it is done once for each length of the sample.
        func place(in bytes: RawBytes) -> RecordPlace? {
            if judgedCount == bytes.count { return latest }
            judgedCount = bytes.count
            if let values = try? JSONValue.values(in: bytes) {
                latest = RecordPlace.find(in: values, urlField: urlField)
            } else {
                latest = nil
            }
            return latest
        }
        try input.sample(
            until: { place(in: $0)?.isCertain ?? true }, settlingFor: { place(in: $0)?.hasAddress ?? false })
        return place(in: input.pending)
    }

    /// `inside` is what follows the opening brace.
    private static func isStartOfObject(_ inside: RawBytes) -> Bool {
        guard let next = inside.trimmed.first else { return true }
        if next.is("\"") || next.is("}") || next.is("{") { return true }
        // Broken JSON is still JSON, and `{draft} harbour.jpg` is not.
        let restOfLine = inside.prefix { !$0.is("\n") }
        return !restOfLine.contains(UInt8(ascii: "}"))
    }

    /// `inside` is what follows the opening bracket.
    private static func isStartOfArray(_ inside: RawBytes) -> Bool {
        guard let next = inside.trimmed.first else { return true }
        if next.opensCollection || next.is("\"") || next.is("]") || inside.has("null") { return true }
        // `[1, "a.jpg"]` is a record, and `[1] a.jpg` is a numbered line.
        guard next.isDigit, let comma = inside.find(",") else { return false }
        return inside.part(0..<comma).find("]") == nil
    }
}
