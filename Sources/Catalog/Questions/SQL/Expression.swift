import Support

/// The text of a condition, taken apart far enough to find its fields and to see how each should be read.
struct Expression {
    /// A field, as one of the columns that SQLite is shown. One that is read in two ways is two.
    struct Use: Equatable {
        let name: String
        let kind: Column.Kind
    }

    private static let separators: Set<String> = ["and", "or", "case", "when", "then", "else", "end"]

    private(set) var clauses: [Clause] = [Clause()]

    init(_ text: String) {
        var awaitsAndOfBetween = false
        for token in SQLToken.all(in: text) {
            if token == .keyword("and"), awaitsAndOfBetween {
                awaitsAndOfBetween = false
            } else if case .keyword(let word) = token, Self.separators.contains(word) {
                clauses.append(Clause(opening: word))
                continue
            }
            if token == .keyword("between") { awaitsAndOfBetween = true }
            clauses[clauses.count - 1].tokens.append(token)
        }
    }

    /// Each once.
    var names: [String] { clauses.flatMap(\.names).withoutRepeats() }

    /// What SQLite calls the column of the use at this place. It does not tell names apart by their case.
    static func columnName(at place: Int, among uses: [Use]) -> String {
        let name = uses[place].name
        let earlierCount = uses[..<place].count { $0.name.lowercased() == name.lowercased() }
        return earlierCount == 0 ? name : "\(name) (\(earlierCount + 1))"
    }

    /// `column` gives the field that a name means.
    func translated(column: (_ name: String) -> Column) -> (sql: String, uses: [Use]) {
        var words: [String] = []
        var uses: [Use] = []
        for clause in clauses {
            words.append(clause.opening)
            // Texts turn into values only beside the one field that they can be about.
            let typed = Set(clause.names).count == 1 ? clause.names.first.map(column) : nil
            for token in clause.tokens {
                switch (token, typed) {
                case (.name(let name), _):
                    let use = Use(name: name, kind: clause.kind(of: column(name)))
                    let place = uses.firstIndex(of: use) ?? uses.count
                    if place == uses.count { uses.append(use) }
                    words.append(SQLToken.quoted(Self.columnName(at: place, among: uses)))
                case (.text(let text), let typed?) where clause.isPlain && clause.kind(of: typed) != .text:
                    words.append((clause.value(of: text, in: typed) ?? token).sql)
                default:
                    words.append(token.sql)
                }
            }
        }
        return (words.joined(separator: " "), uses)
    }
}
