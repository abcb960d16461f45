import Support

/// Property lists, XML and binary. They hold what JSON holds, so they are turned into JSON and read as that.
struct PropertyList: ListFormat {
    static let names: [String] = ["plist"]

    static func recognises(_ start: RawBytes) -> Bool {
        start.has("bplist00") || XMLScanner.rootName(of: start) == "plist"
    }

    static func read(_ input: ListInput, into sink: RowSink) throws {
        guard input.pending.has("bplist00") else {
            return try JSONList.read(input.converted(by: XMLPropertyList(input)), into: sink)
        }
        // Its table of contents is at the end.
        while try input.fill(limit: Limits.listBytes) {}
        try JSONList.read(input.converted(by: BinaryPropertyList(input)), into: sink)
    }
}

extension ByteBuffer {
    /// Appends text as the inside of a JSON string, and returns how many line breaks it had.
    @inline(__always) @discardableResult
    func appendEscaped(_ text: RawBytes) -> Int {
        var (start, lineBreaks) = (0, 0)
        while case let special = text.firstOf("\"", "\\", "\n", from: start), special < text.count {
            append(text.part(start..<special))
            append(UInt8(ascii: "\\"))
            append(text[special].is("\n") ? UInt8(ascii: "n") : text[special])
            if text[special].is("\n") { lineBreaks += 1 }
            start = special + 1
        }
        append(text.rest(from: start))
        return lineBreaks
    }

    @discardableResult
    func appendEscaped(_ text: String) -> Int {
        var text = text
        return text.withUTF8 { appendEscaped(RawBytes($0)) }
    }
}
