import Support

/// The first lines of a text, and what each is. Blank lines and comments do not count.
struct LineCensus {
    struct Line {
        let kind: TextLine
        /// Where the next line starts.
        let end: Int
        /// Between Markdown's fences, as its examples of code are.
        let isFenced: Bool
        let mentionsPicture: Bool
        /// As in `My Photos/scan 1`.
        let startsWithFolder: Bool
    }

    /// Of the lines above the first address. With more, the addresses are not what the text is about.
    private static let mostTitles: Int = 20

    private(set) var lines: [Line] = []
    /// Whether a line starts as Markdown's headings do, and comments too.
    private(set) var hasHeading: Bool = false

    init(_ bytes: RawBytes, place: ListPlace) {
        let recogniser = OtherSyntax.Recogniser()
        var isFenced = false
        var start = 0
        while start < bytes.count, lines.count < FieldChoice.sampleSize {
            let end = bytes.find("\n", from: start).map { $0 + 1 } ?? bytes.count
            let text = bytes.part(start..<end).trimmed
            start = end
            if text.has("```") { isFenced.toggle() }
            if text.has("# ") || text.has("## ") { hasHeading = true }
            guard !text.isEmpty, !text.startsWithRemark else { continue }

            let kind = TextLine(text, place: place, recogniser: recogniser)
            lines.append(
                Line(
                    kind: kind, end: end, isFenced: isFenced, mentionsPicture: Self.mentionsPicture(text),
                    startsWithFolder: Self.startsWithFolder(text)))
        }
    }

    /// The lines above the first row, if there is one.
    var titles: ArraySlice<Line> {
        let above = lines.prefix { $0.kind.isForeign }
        return above.count <= Self.mostTitles && above.count < lines.count ? above : []
    }

    var belowTitles: [TextLine] { lines.dropFirst(titles.count).map(\.kind) }

    /// Without fenced code, and without the YAML that may stand between two rules at the top.
    var asMarkdown: [TextLine] {
        var body = lines[...]
        let settings = body.dropFirst().prefix { $0.kind == .syntax(.yaml) || $0.kind == .namedAddress }
        if body.first?.kind == .syntax(.yaml) { body = body.dropFirst(1 + settings.count) }
        return body.filter { !$0.isFenced }.map(\.kind)
    }

    private static func startsWithFolder(_ line: RawBytes) -> Bool {
        guard let slash = line.find("/"), line.find(text: " /") == nil, line.find(text: "/ ") == nil else {
            return false
        }
        // A date has slashes too, and so has a header such as `Accept: text/html`.
        let folder = line.head(slash)
        return folder.text.contains(where: \.isLetter) && folder.find(":") == nil
    }

    private static func mentionsPicture(_ line: RawBytes) -> Bool {
        let words = line.head(TextLine.longestJudged).split { $0.isSpace || "()<>\"'".utf8.contains($0) }
        return words.contains { word in
            let withoutStop = word.suffix(1).contains { ".,;".utf8.contains($0) } ? word.dropLast() : word
            return String(utf8: withoutStop).withoutQuery.isNamedLikePicture
        }
    }
}
