import Support

/// One address a line, or `name<TAB>address`. Blank lines and `#` comments are passed over.
struct TextList: ListFormat {
    static let names: [String] = ["text"]

    /// Table has had its turn, and reads whatever is text.
    static func recognises(_ start: RawBytes) -> Bool { false }

    static func read(_ input: ListInput, into sink: RowSink) throws {
        if sink.options.namesFields {
            try sink.notice("a list of plain lines has no fields to choose from")
        }
        sink.shape = .lines(header: sink.byteOrderMark)
        repeat {
            let bytes = input.pending
            var start = 0
            while let end = bytes.find("\n", from: start) {
                try add(line: bytes.part(start..<end + 1), to: sink)
                start = end + 1
            }
            input.consume(start)
        } while try input.fill()
        // The last line need not end in a line break.
        try add(line: input.pending, to: sink)
    }

    private static func add(line: RawBytes, to sink: RowSink) throws {
        let text = line.trimmed
        guard !text.isEmpty else { return }
        guard let tab = text.find("\t") else {
            if !text.startsWithRemark { try sink.add(record: line, name: .empty, address: text) }
            return
        }
        let name = text.part(0..<tab).trimmed
        let address = text.rest(from: tab).trimmed
        // A name may begin with a hash too.
        let isComment = text[0].is("#") && !ValueTraits(address.text).isAddress
        if !isComment { try sink.add(record: line, name: name, address: address) }
    }
}
