import Support

/// A source file as the compiler sees it: without its `#if` lines, and without the branches that are not taken.
///
/// The lessons use only `#if NAME`, `#if !NAME`, `#else` and `#endif`, and do not nest them.
package struct Listing {
    package struct Line {
        /// In the source file.
        let number: Int
        package let text: String
    }

    package private(set) var lines: [Line] = []

    init(of source: String, conditions: Set<String> = []) {
        var isTaken = true
        for (number, text) in zip(1..., source.split(separator: "\n", omittingEmptySubsequences: false)) {
            let words = text.split(separator: " ")
            switch words.first {
            case "#if": isTaken = Self.holds(words[1], given: conditions)
            case "#else": isTaken.toggle()
            case "#endif": isTaken = true
            default: if isTaken { lines.append(Line(number: number, text: String(text))) }
            }
        }
    }

    package var text: String { lines.map { $0.text + "\n" }.joined() }

    private static func holds(_ condition: Substring, given conditions: Set<String>) -> Bool {
        let isDefined = conditions.contains(String(condition.trimmingPrefix("!")))
        return condition.hasPrefix("!") ? !isDefined : isDefined
    }
}
