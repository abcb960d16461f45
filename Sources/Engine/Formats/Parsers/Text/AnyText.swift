import Support

/// Text that does not say what it is. Its first lines tell a table from plain lines, Markdown and what is no list.
struct AnyText: ListFormat {
    static let names: [String] = []

    /// Text may have one stray NUL, and another in each so many bytes.
    private static let bytesPerStrayNul: Int = 1000

    static func recognises(_ start: RawBytes) -> Bool {
        let head = start.head(ListInput.startSize)
        return head.count(of: "\0") <= 1 + head.count / bytesPerStrayNul
    }

    static func read(_ input: ListInput, into sink: RowSink) throws {
        try sample(input)
        var survey = TextSurvey(input, for: sink)
        if case .other = survey.kind {
            // A list may only be slow to begin, so it is not refused for a few lines and a pause.
            try input.sample(until: isWholeSample, settlingFor: { _ in false })
            survey = TextSurvey(input, for: sink)
        }
        if let doubt = survey.doubt { try sink.notice(doubt) }

        switch survey.kind {
        case .table(let layout): try Table.read(input, as: layout, into: sink)
        case .lines(let layout): try TextList.read(input, as: layout, into: sink)
        case .markdown: try Markdown.read(input, into: sink)
        case .other(let syntax): throw syntax.refusal(of: input.pending)
        }
    }

    /// Reads the lines that the text is judged by.
    static func sample(_ input: ListInput) throws {
        try input.sample(until: isWholeSample, settlingFor: hasLineWithAddress)
    }

    private static func isWholeSample(_ bytes: RawBytes) -> Bool {
        bytes.count(of: "\n") > FieldChoice.sampleSize
    }

    /// Whether a whole line has come that may hold an address, and so is more than a header.
    private static func hasLineWithAddress(_ bytes: RawBytes) -> Bool {
        bytes.wholeLines.contains { $0.is("/") || $0.is(".") }
    }
}
