import Support

/// Follows the steps to a document's records, and makes a row of each.
final class JSONRecordReader {
    private let stream: JSONStream
    private let steps: [RecordPlace.Step]
    private let picker: JSONFieldPicker
    private let sink: RowSink
    private let keyBuffer: ByteBuffer = ByteBuffer()

    init(stream: JSONStream, steps: [RecordPlace.Step], choice: FieldChoice, sink: RowSink) {
        self.stream = stream
        self.steps = steps
        self.sink = sink
        picker = JSONFieldPicker(choice)
    }

    func readAll() throws {
        try stream.forEachTopValue { try readValue(depth: 0, key: nil) }
    }

    /// `depth` is how many of the steps have been taken.
    @inline(__always)
    private func readValue(depth: Int, key: RawBytes?) throws {
        if depth == steps.count {
            try readRecord(depth: depth, key: key)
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
            if leads(step, toElementWith: key) {
                try readValue(depth: depth + 1, key: key)
            } else {
                try stream.skipValue(depth: depth + 1)
            }
        }
    }

    @inline(__always)
    private func leads(_ step: RecordPlace.Step, toElementWith key: RawBytes?) -> Bool {
        guard case .member(let name) = step else { return true }
        guard let key else { return false }
        return JSONEscapes.decode(key, using: keyBuffer).text == name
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
        try picker.addRow(record, to: sink)
    }
}
