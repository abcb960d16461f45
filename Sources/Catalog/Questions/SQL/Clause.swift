import Support

/// What lies between the ands and the ors of a condition, such as `width < 64`.
///
/// Left alone, SQLite would compare a column of text with 64 letter by letter, and one of numbers with '0,5' not at
/// all, and say nothing. So what a field is compared with decides how it is read here.
struct Clause {
    private static let orderings: Set<String> = ["<", "<=", ">", ">="]
    private static let waysToMatchText: [SQLToken] = [.keyword("like"), .keyword("glob"), .sign("||")]
    private static let wrappers: [SQLToken] = [.sign("("), .sign(")"), .keyword("not")]

    var tokens: [SQLToken] = []
    /// The keyword before it. Empty at the start of the condition.
    var opening: String = ""

    var names: [String] {
        tokens.compactMap { if case .name(let name) = $0 { name } else { nil } }
    }

    var texts: [String] {
        tokens.compactMap { if case .text(let text) = $0 { text } else { nil } }
    }

    /// `1 < x < 2` is SQL too, and compares 2 with a truth.
    var isChain: Bool {
        let runs = tokens.split { [.sign("("), .sign(")"), .sign(",")].contains($0) }
        return runs.contains { run in run.count { Self.orderings.contains($0.sql) } > 1 }
    }

    /// What a function takes and gives is not known here, so a clause with one is left as it is.
    var isPlain: Bool {
        !tokens.contains { if case .function = $0 { true } else { $0 == .keyword("cast") } }
    }

    /// Whether its texts are to be whole values, and no patterns.
    var isExact: Bool { isPlain && !tokens.contains(where: Self.waysToMatchText.contains) }

    /// How one of its fields is to be read.
    func kind(of column: Column) -> Column.Kind {
        guard isPlain else { return column.kind }
        guard isExact else { return .text }
        if !texts.isEmpty, names.count > 1 { return column.kind }
        if !texts.isEmpty { return texts.allSatisfy { value(of: $0, in: column) != nil } ? column.kind : .text }
        guard column.kind == .text || column.kind == .unknown else { return column.kind }
        if isTruthValue || tokens.contains(.keyword("true")) || tokens.contains(.keyword("false")) {
            return column.kind == .text ? .boolean : .unknown
        }
        return tokens.contains { if case .number = $0 { true } else { false } } ? .number : column.kind
    }

    /// A text as a column of numbers, or of true and false, would have it. Nil if that could not.
    func value(of text: String, in column: Column) -> SQLToken? {
        guard column.kind == .number || column.kind == .boolean else { return nil }
        switch text.withRawBytes({ Value($0, in: column) }) {
        case .whole(let number): return .number("(\(number))")
        case .real(let number) where number.isFinite: return .number("(\(number))")
        default: return nil
        }
    }

    private var isTruthValue: Bool {
        let isResult = ["then", "else", "case"].contains(opening)
        return !isResult && tokens.count { !Self.wrappers.contains($0) } == 1
    }
}
