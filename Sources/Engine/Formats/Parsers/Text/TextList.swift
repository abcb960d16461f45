import Support

/// One address a line, or `name<TAB>address`. Blank lines and `#` comments are passed over.
struct TextList: ListFormat {
    /// What there is besides the rows.
    struct Layout {
        var titleCount: Int = 0
        /// The offset of the first byte below the titles.
        var dataStart: Int = 0
        /// Whether lines of other text are left out, instead of being rows that fail.
        var passesOverOtherText: Bool = false
    }

    static let names: [String] = ["text"]

    private let layout: Layout
    private let sink: RowSink
    private let recogniser: OtherSyntax.Recogniser = OtherSyntax.Recogniser()
    private var passedOverCount: Int

    /// `AnyText` tells plain lines from other text.
    static func recognises(_ start: RawBytes) -> Bool { false }

    static func read(_ input: ListInput, into sink: RowSink) throws {
        try read(input, as: Layout(), into: sink)
    }

    static func read(_ input: ListInput, as layout: Layout, into sink: RowSink) throws {
        if sink.options.namesFields {
            try sink.notice("a list of plain lines has no fields to choose from")
        }
        sink.shape = .lines(header: sink.byteOrderMark + input.pending.prefix(layout.dataStart))
        input.consume(layout.dataStart)

        var list = TextList(layout: layout, sink: sink, passedOverCount: layout.titleCount)
        repeat {
            let bytes = input.pending
            var start = 0
            while let end = bytes.find("\n", from: start) {
                try list.add(line: bytes.part(start..<end + 1))
                start = end + 1
            }
            input.consume(start)
        } while try input.fill()
        // The last line need not end in a line break. A source that broke has thrown by now, so it is a whole one.
        try list.add(line: input.pending)

        if list.passedOverCount > 0 {
            try sink.notice("\(Format.count(list.passedOverCount, "line")) with no address passed over")
        }
    }

    private mutating func add(line: RawBytes) throws {
        let text = line.trimmed
        guard !text.isEmpty else { return }
        if layout.passesOverOtherText, isOtherText(text) {
            passedOverCount += 1
            return
        }
        guard let tab = text.find("\t") else {
            guard !text.startsWithRemark else { return }
            if isOnlyWords(text) { sink.noteAboutNextRow(.noAddress) }
            if text.find(bytes: RowMaker.escapedAmpersand) != nil { sink.noteAboutNextRow(.escapedAmpersand) }
            if let space = text.find(" "), text.has("http") { noteWhatFollows(space, in: text) }
            try sink.add(record: line, name: .empty, address: text)
            return
        }
        let name = text.part(0..<tab).trimmed
        let address = text.rest(from: tab).trimmed
        // A name may begin with a hash too.
        let isComment = text[0].is("#") && !ValueTraits(address.text).isAddress
        if !isComment { try sink.add(record: line, name: name, address: address) }
    }

    /// For a line that starts with a web address, and goes on after a space.
    private func noteWhatFollows(_ space: Int, in text: RawBytes) {
        if text.find(text: " http", from: space) != nil, EmbeddedAddress(in: text.text)?.isOneOfSeveral == true {
            sink.noteAboutNextRow(.severalAddresses)
        } else if text.head(space).find("?") != nil, EmbeddedAddress(in: text.text) == nil {
            sink.noteAboutNextRow(.spaceInQuery)
        }
    }

    private func isOtherText(_ text: RawBytes) -> Bool {
        guard !text.has("http"), !text.startsWithRemark else { return false }
        let kind = TextLine(text, place: sink.place, recogniser: recogniser)
        if kind == .markdown { return EmbeddedAddress(in: text.text) == nil }
        return kind.isForeign || kind == .word
    }

    private func isOnlyWords(_ text: RawBytes) -> Bool {
        guard text.find("/") == nil else { return false }
        let hasSpace = text.find(" ") != nil
        let couldBeName = !hasSpace && (text.find(".") != nil || sink.place.isWeb)
        if couldBeName { return false }
        let words = text.text
        return !words.isNamedLikePicture && !ValueTraits(words).isAddress && !sink.place.hasFile(words)
    }
}
