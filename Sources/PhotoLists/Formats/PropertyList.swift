/// An XML property list that maps names to addresses.
struct PropertyList {
    static func read(_ input: ListInput, into sink: RowSink) throws {
        var (name, text, isClosed) = ("", "", false)
        repeat {
            while let (piece, end) = XMLScanner.piece(in: input.pending, at: 0) {
                switch piece {
                case .open: text = ""
                case .text(let bytes): text += XMLScanner.unescaped(bytes)
                case .verbatim(let bytes): text += bytes.text
                case .close(let tag) where tag.text == "key": name = text
                case .close(let tag) where tag.text == "string": try sink.add(name: name, address: text)
                case .close(let tag): isClosed = tag.text == "plist"
                case .other: break
                }
                input.consume(end)
            }
        } while try input.fill()
        guard isClosed else { throw input.problem("the property list is cut off") }
    }
}
