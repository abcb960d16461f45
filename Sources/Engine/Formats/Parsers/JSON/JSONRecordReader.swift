import Support

/// Follows the steps to a document's records, and makes a row of each.
final class JSONRecordReader {
    private let stream: JSONStream
    private let steps: [RecordPlace.Step]
    private let picker: JSONFieldPicker
    private let rows: RowMaker
    private let parents: ParentRecords?
    /// Nil unless the records are its images, and someone will see their fields.
    private let coco: (document: COCO, annotations: Annotations)?
    private var isAtHeader: Bool

    init(stream: JSONStream, outline: JSONOutline, choice: FieldChoice, parents: ParentRecords?, sink: RowSink) {
        self.stream = stream
        self.parents = parents
        steps = outline.place.steps
        let isAnnotated = sink.options.wantsAllFields && COCO.hasRecords(at: outline.place)
        coco = isAnnotated ? (document: COCO(), annotations: Annotations(by: .field("id"))) : nil
        sink.annotations = coco?.annotations
        rows = RowMaker(choice: choice, sink: sink)
        isAtHeader = outline.columnNames?.isFirstRecord ?? false

        func path(of field: String?) -> String? {
            guard let field, let names = outline.columnNames else { return field }
            return names.path(of: field)
        }
        picker = JSONFieldPicker(
            name: path(of: choice.name), address: path(of: choice.address), thumbnail: path(of: choice.thumbnail),
            further: rows.furtherFields.map(path))
    }

    func readAll() throws {
        try stream.forEachTopValue { try readValue(depth: 0, key: nil) }
        try rows.finish()
        guard let (document, annotations) = coco else { return }
        for id in document.annotatedIDs { annotations.add(document.fields(ofImage: id), for: id) }
    }

    /// `depth` is how many of the steps have been taken.
    @inline(__always)
    private func readValue(depth: Int, key: RawBytes?) throws {
        if depth == steps.count {
            try readRecord(depth: depth, key: key)
        } else if let parents, depth == parents.depth {
            try readParent(of: parents, key: key)
        } else {
            try takeStep(depth: depth)
        }
    }

    private func takeStep(depth: Int) throws {
        guard try stream.moveToCollection() else {
            try stream.skipValue(depth: depth)
            return
        }
        let step = steps[depth]
        try stream.forEachElement(depth: depth) { key in
            if step.leads(toElementWith: key) {
                try readValue(depth: depth + 1, key: key)
            } else if let coco, depth == 0 {
                try coco.document.read(member: key, from: stream)
            } else {
                try stream.skipValue(depth: depth + 1)
            }
        }
    }

    private func readRecord(depth: Int, key: RawBytes?) throws {
        // A record of JSON Lines keeps the space around it, to be printed as it was written.
        let isWholeLine = depth == 0
        let record = try stream.scan { scanner throws(JSONScanner.Stop) in
            if !isWholeLine { try scanner.peek() }
            let start = scanner.position
            try picker.pick(from: &scanner, key: key, depth: depth)
            if isWholeLine { try scanner.skipEndOfLine(isAtEnd: stream.input.isAtEnd) }
            return scanner.bytes.part(start..<scanner.position)
        }
        if isAtHeader {
            isAtHeader = false
        } else {
            try picker.addRow(record, named: picker.name, to: rows)
        }
    }

    private func readParent(of parents: ParentRecords, key: RawBytes?) throws {
        let parent = try stream.scan { scanner throws(JSONScanner.Stop) in
            try scanner.wholeValue(depth: parents.depth)
        }
        for record in try parents.open(parent, key: key) {
            // The scanner needs the byte after a number or a null to see that it has ended.
            let start = parent.offset(of: record.json) ?? 0
            var scanner = JSONScanner(bytes: parent, position: start)
            try picker.pick(from: &scanner, key: record.key, depth: steps.count)
            try picker.addRow(record.json, named: parents.lendsName ? parents.name : picker.name, to: rows)
        }
    }
}
