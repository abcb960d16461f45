/// One address a line, or `name<TAB>address`. Blank lines and `#` comments are passed over.
struct TextList {
    static func read(_ input: ListInput, into sink: RowSink) throws {
        repeat {
            let bytes = input.pending
            var start = 0
            while let end = bytes.find("\n", from: start) {
                try add(line: bytes.part(start..<end + 1), to: sink)
                start = end + 1
            }
            input.consume(start)
        } while try input.fill()
        try add(line: input.pending, to: sink)
    }

    private static func add(line: RawBytes, to sink: RowSink) throws {
        let text = line.trimmed
        guard !text.isEmpty else { return }
        guard let tab = text.find("\t") else {
            if !text[0].is("#") { try sink.add(record: line, name: .empty, address: text) }
            return
        }
        try sink.add(record: line, name: text.part(0..<tab).trimmed, address: text.rest(from: tab).trimmed)
    }
}
