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
        guard let outline = try JSONOutline.read(from: input, urlField: sink.options.urlField) else {
            try stream.checkToEnd()
            return
        }
        if let columns = JSONColumns(in: outline), let records = ColumnsToRecords(columns, in: input) {
            try read(input.converted(by: records), into: sink)
            return
        }

        if COCOList.awaitsNames(at: outline.place, options: sink.options) {
            return try COCOList.readWithNames(input, into: sink)
        }
        // A fault in the document explains more than the lack of fields that it caused.
        func explainLackOfRows() throws {
            if input.isAtEnd { try stream.checkToEnd() }
        }
        guard outline.place.hasFields else {
            try explainLackOfRows()
            return
        }
        var parents = ParentRecords(in: outline)
        let choice: FieldChoice
        do {
            choice = try chooseFields(
                in: outline, parents: parents, options: COCOList.heedingBase(sink.options, at: outline.place))
        } catch {
            try explainLackOfRows()
            throw error
        }
        // A parent has to be read whole, which is not done for nothing.
        if let unused = parents, !unused.isOpenedByUser, !unused.lendsName { parents = nil }
        // In a map of empty arrays, the keys alone are not rows.
        if outline.place.records.allSatisfy(\.value.isEmptyArray) {
            try explainLackOfRows()
            return
        }

        if choice.address != JSONValue.wholeField { try sink.notice(choice.summary(canOpen: outline.canOpen)) }
        sink.shape = outline.place.steps.isEmpty ? .jsonLines : .json
        if let names = outline.columnNames, !outline.place.steps.isEmpty { sink.shape = .arrays(names) }
        try addOwnPicture(of: outline, to: sink)
        try JSONRecordReader(stream: stream, outline: outline, choice: choice, parents: parents, sink: sink).readAll()
        if let emptyCount = parents?.emptyCount, emptyCount > 0, let array = outline.place.memberNames.last {
            try sink.flush()
            try sink.notice("\(Format.count(emptyCount, "record")) with nothing in \(array) passed over")
        }
    }

    /// The elements of an opened array are named by their own titles, or else by their parents'.
    private static func chooseFields(
        in outline: JSONOutline, parents: ParentRecords?, options: ListOptions
    ) throws -> FieldChoice {
        guard let parents else { return try outline.chooseFields(options: options) }
        if let own = try? outline.chooseFields(options: options), !needsName(own, from: parents) { return own }
        guard let lender = parents.lendName(wanted: options.nameField) else {
            return try outline.chooseFields(options: options)
        }
        var withoutName = options
        withoutName.nameField = nil
        return try outline.chooseFields(options: withoutName).named(as: lender)
    }

    private static func needsName(_ own: FieldChoice, from parents: ParentRecords) -> Bool {
        if parents.isOpenedByUser { return !own.isNameCertain }
        return parents.arePosts && (!own.isNameCertain || own.isNameOfFile)
    }

    /// A document that is one record has its main picture outside the array that holds its others.
    private static func addOwnPicture(of outline: JSONOutline, to sink: RowSink) throws {
        let place = outline.place
        guard place.urlField == nil, outline.values.count == 1, place.isOneArray(in: outline.values[0]) else { return }
        guard let own = OwnPicture(of: outline.values[0]) else { return }
        let isAmongRecords = place.fields().joined().contains { $0.value == own.address }
        if isAmongRecords { return }

        if own.leads(place) {
            try sink.notice(
                "picture: \(own.field.name), followed by those in \(place.memberNames.joined(separator: "."))")
            try sink.add(name: own.name, address: own.address, thumbnail: own.thumbnail)
        } else {
            try sink.notice("the picture of the list as a whole, \(own.field.name), gets no row")
        }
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
        // A list that Python printed is taken too, to be refused by name. `['90s] a.jpg` is none.
        if next.is("'") { return inside.prefix { !$0.is("]") }.count { $0.is("'") } > 1 }
        // `[1, "a.jpg"]` is a record, and `[1] a.jpg` is a numbered line.
        guard next.isDigit, let comma = inside.find(",") else { return false }
        return inside.part(0..<comma).find("]") == nil
    }
}
