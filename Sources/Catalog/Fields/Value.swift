import Support

/// A field's text, as its column's kind reads it. True and false are 1 and 0, as in SQLite.
enum Value {
    case null
    case whole(Int)
    case real(Double)
    /// Borrowed from the block that it was read in.
    case text(RawBytes)

    /// What spreadsheets, R, pandas and databases write for a missing value.
    private static let wordsForNothing: Set<String> = [
        "", "na", "n/a", "#n/a", "<na>", "n.a.", "nan", "null", "none", "\\n", "-", "–", "—", ".",
    ]
    /// A spreadsheet writes them in its own language.
    private static let wordsForTrue: Set<String> = ["true", "wahr", "vrai", "verdadero", "vero", "waar", "verdadeiro"]
    private static let wordsForFalse: Set<String> = ["false", "falsch", "faux", "falso", "onwaar"]
    /// These could be a column's own words, so they count only where it is known to be one of true and false.
    private static let shortWords: [String: Bool] = [
        "1": true, "0": false, "t": true, "f": false, "y": true, "n": false, "yes": true, "no": false,
    ]
    private static let longestWord: Int = "verdadeiro".count

    /// Nil if the text does not fit the column.
    init?(_ text: RawBytes, in column: borrowing Column) {
        if column.kind == .text {
            self = .text(text)
        } else if column.kind != .boolean, let numeral = Numeral(text, decimalMark: column.decimalMark) {
            self = numeral.value
        } else if Self.meansNothing(text) {
            self = .null
        } else if column.kind == .boolean || (column.kind == .unknown && Self.isWordForTruth(text)),
            let truth = Self.truth(of: text)
        {
            self = .whole(truth ? 1 : 0)
        } else if column.kind == .unknown {
            self = .text(text)
        } else {
            return nil
        }
    }

    static func meansNothing(_ text: RawBytes) -> Bool {
        text.count <= longestWord && wordsForNothing.contains(text.text.lowercased())
    }

    static func isWordForTruth(_ text: RawBytes) -> Bool {
        truth(of: text) != nil && shortWords[text.text.lowercased()] == nil
    }

    private static func truth(of text: RawBytes) -> Bool? {
        guard text.count <= longestWord else { return nil }
        let word = text.text.lowercased()
        if wordsForTrue.contains(word) { return true }
        if wordsForFalse.contains(word) { return false }
        return shortWords[word]
    }
}
