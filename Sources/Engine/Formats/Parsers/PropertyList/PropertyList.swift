import Support

/// Property lists, XML and binary. They hold what JSON holds, so they are turned into JSON and read as that.
struct PropertyList: ListFormat {
    static let names: [String] = ["plist"]

    static func recognises(_ start: RawBytes) -> Bool {
        start.has(BinaryPropertyList.signature) || XMLScanner.rootName(of: start) == "plist"
    }

    static func read(_ input: ListInput, into sink: RowSink) throws {
        let json: ListInput
        if input.pending.has(BinaryPropertyList.signature) {
            // Its table of contents is at the end, so all of it is read first.
            while try input.fill(limit: Limits.listBytes) {}
            json = try input.converted(by: BinaryPropertyList(input))
        } else {
            json = try input.converted(by: XMLPropertyList(input))
        }
        try JSONList.read(json, into: sink)
    }
}

extension ByteBuffer {
    /// Appends text as the inside of a string for `JSONScanner`, and returns how many line breaks it had.
    /// The bytes are otherwise left as they are, since they need not be UTF-8.
    @inline(__always) @discardableResult
    func appendEscaped(_ text: RawBytes) -> Int {
        var start = 0
        var lineBreaks = 0
        while true {
            let special = text.firstOf("\"", "\\", "\n", from: start)
            guard special < text.count else { break }
            append(text.part(start..<special))
            append(ascii: "\\")
            if text[special].is("\n") {
                append(ascii: "n")
                lineBreaks += 1
            } else {
                append(text[special])
            }
            start = special + 1
        }
        append(text.rest(from: start))
        return lineBreaks
    }

    @discardableResult
    func appendEscaped(_ text: String) -> Int {
        text.withRawBytes { appendEscaped($0) }
    }
}
