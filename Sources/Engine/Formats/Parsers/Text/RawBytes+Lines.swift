import Support

extension RawBytes {
    /// In characters, of a line that is quoted in a message.
    private static let longestQuote: Int = 60

    /// Without a last line that has not ended.
    var wholeLines: RawBytes {
        guard let lastLineEnd = lastIndex(of: UInt8(ascii: "\n")) else { return .empty }
        return head(lastLineEnd + 1)
    }

    var firstLine: RawBytes { head(find("\n") ?? count) }

    /// For a message about text that is no list. A server's error says there what went wrong.
    var openingWords: String {
        let line = trimmed.head(ListInput.startSize).firstLine.trimmed.text
        let ellipsis = line.count > Self.longestQuote ? "…" : ""
        return "it begins \"\(line.prefix(Self.longestQuote))\(ellipsis)\""
    }
}
