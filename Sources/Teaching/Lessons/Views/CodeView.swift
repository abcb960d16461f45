import Graphics
import Support
import Terminal

/// Swift in colours, with a + before each line that is new.
enum CodeView {
    private static let keywords: Set<Substring> = [
        "actor", "async", "await", "break", "case", "class", "defer", "else", "enum", "final", "for", "func", "guard",
        "if", "import", "in", "init", "let", "override", "private", "public", "return", "struct", "throw", "throws",
        "try", "try?", "var", "while",
    ]

    static func lines(of lines: [Listing.Line], new: Set<Int> = []) -> [StyledText] {
        lines.map { line in
            let isNew = new.contains(line.number) && !line.text.isEmpty
            return StyledText(isNew ? "+ " : "  ", Style(.green, .bold)) + coloured(line.text, isBold: isNew)
        }
    }

    private static func coloured(_ line: String, isBold: Bool) -> StyledText {
        let comment = line.firstRange(of: "//")?.lowerBound ?? line.endIndex
        let words = line[..<comment].split(separator: " ", omittingEmptySubsequences: false)
        let styledWords = words.map { word in
            StyledText(String(word), Style(keywords.contains(word) ? .magenta : .standard, isBold ? .bold : []))
        }
        return .joining(styledWords, with: " ") + StyledText(String(line[comment...]), .good)
    }
}
