import Support

/// Finds a list's columns, and the kind of each, from its records.
package struct ColumnSurvey {
    /// What the first values of one field look like.
    private struct Votes {
        var numbers: Int = 0
        var booleans: Int = 0
        var texts: Int = 0
        /// Such as `007`, which is a name and would not come back from being a number.
        var hasCodes: Bool = false
        /// Whether the file itself calls every value text.
        var isAllQuoted: Bool = true
        var marks: [DecimalMark: Int] = [:]
        var isArray: Bool = false

        var count: Int { numbers + booleans + texts }

        var kind: Column.Kind {
            if isArray || hasCodes || (isAllQuoted && texts > 0) { return .text }
            if count == 0 { return .unknown }
            if booleans > 0, booleans >= texts, booleans >= numbers { return .boolean }
            return numbers >= texts ? .number : .text
        }

        var decimalMark: DecimalMark? {
            guard !marks.isEmpty else { return nil }
            return marks[.comma, default: 0] > marks[.point, default: 0] ? .comma : .point
        }
    }

    private static let valuesJudged: Int = 200
    /// Records whose keys are ids would make a column of each.
    private static let mostColumns: Int = 10_000
    /// A whole number with more may not fit 64 bits.
    private static let mostDigits: Int = 19

    /// What the format suggests, as a table with semicolons does, for where no number tells.
    package var likelyMark: DecimalMark?
    private var names: [String] = []
    private var votes: [String: Votes] = [:]

    package init() {}

    /// In the order they first appeared.
    package var columns: [Column] {
        let markOfList = names.lazy.compactMap { votes[$0] }.filter { $0.kind == .number }.compactMap(\.decimalMark)
        let usualMark = markOfList.first ?? likelyMark
        return names.compactMap { name in
            guard let votes = votes[name] else { return nil }
            var column = Column(name: name, kind: votes.kind)
            column.isArray = votes.isArray
            column.decimalMark = votes.decimalMark ?? usualMark ?? .point
            return column
        }
    }

    /// `stated` is for a format that tells text from numbers itself, and writes those with a point.
    package mutating func add(_ field: Field, stated: Column.Kind? = nil) {
        if let array = Field.arrayName(of: field.name), admit(array) { votes[array]?.isArray = true }
        guard admit(field.name), var tally = votes[field.name], tally.count < Self.valuesJudged else { return }
        field.value.withRawBytes { text in
            guard !Value.meansNothing(text) else { return }
            if stated != .text { tally.isAllQuoted = false }
            if stated == .number { tally.marks[.point, default: 0] += 1 }
            Self.count(text, in: &tally)
        }
        votes[field.name] = tally
    }

    private mutating func admit(_ name: String) -> Bool {
        if votes[name] != nil { return true }
        guard names.count < Self.mostColumns else { return false }
        names.append(name)
        votes[name] = Votes()
        return true
    }

    private static func count(_ text: RawBytes, in tally: inout Votes) {
        guard let numeral = Numeral(text, decimalMark: .point) else {
            if Value.isWordForTruth(text) { tally.booleans += 1 } else { tally.texts += 1 }
            return
        }
        tally.numbers += 1
        if text.count > 1, text.allSatisfy(\.isDigit), text[0].is("0") || text.count > mostDigits {
            tally.hasCodes = true
        }
        if case .shows(let mark) = numeral.evidence { tally.marks[mark, default: 0] += 1 }
    }
}
