import Support

/// What is asked of a list's fields: which rows, and in what order.
package struct Question: Equatable, Sendable {
    /// An SQL expression. Empty lets every row through.
    package var condition: String
    package var sort: SortKey?

    package init(condition: String = "", sort: SortKey? = nil) {
        self.condition = condition
        self.sort = sort
    }

    package var isEmpty: Bool { condition.isEmpty && sort == nil }

    /// Going by its words alone.
    package var isAboutMarks: Bool {
        let names = Expression(condition).names + [sort?.field].compactMap(\.self)
        return names.contains(FieldRef.Own.mark.rawValue)
    }
}

package struct SortKey: Equatable, Sendable {
    private static let descendingEndings: [String] = [":desc", " desc"]
    private static let ascendingEndings: [String] = [":asc", " asc"]

    package let field: String
    package let isDescending: Bool

    /// `FIELD` or `FIELD:desc`. Nil for an empty text, which means the list's own order.
    package init?(_ written: String) {
        let text = written.trimmed
        guard !text.isEmpty else { return nil }
        let ending = (Self.descendingEndings + Self.ascendingEndings).first(where: text.lowercased().hasSuffix)
        let name = text.dropLast(ending?.count ?? 0).trimmed
        // As it has to be written in a condition.
        let isQuoted = name.count > 2 && name.hasPrefix("\"") && name.hasSuffix("\"")
        field = isQuoted ? String(name.dropFirst().dropLast()) : name
        isDescending = Self.descendingEndings.contains { $0 == ending }
    }

    package var text: String { isDescending ? field + ":desc" : field }
}
