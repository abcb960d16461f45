import Support

/// A question that is being put to a list, one block of rows after another. It is for one thread.
package final class Inquiry {
    /// False if more rows could change what its names mean, or the kinds of their fields.
    package let isFinal: Bool
    private let condition: Condition?
    /// One for each of the condition's columns, in their order. Then that of the sort, unless it is among them.
    private var readings: [FieldReading] = []
    private var sorting: (sorter: RowSorter, place: Int)?
    /// The texts that `mark` is compared with, and the marks that there are.
    private let labelsAskedFor: [String]
    private var marks: MarkSet = MarkSet()

    /// `ranks` are the rows' places in a shuffle.
    package init(_ question: Question, about source: any RowSource, hasEnded: Bool, ranks: [UInt32]? = nil) throws {
        let expression = Expression(question.condition)
        if !question.condition.isEmpty { try Self.checkSyntax(of: expression, naming: source) }
        let names = expression.names + [question.sort?.field].compactMap(\.self)
        let advice = expression.names.isEmpty ? nil : "text goes in 'single quotes'"
        let lookup = try Schema.lookUp(names, in: source, hasEnded: hasEnded, needsKinds: true, advice: advice)
        let meanings = Dictionary(zip(names, lookup.fields)) { first, _ in first }
        isFinal = lookup.isFinal

        let (sql, uses) = expression.translated { meanings[$0]?.column ?? Column(name: $0, kind: .unknown) }
        condition = question.condition.isEmpty ? nil : try Condition(sql: sql, columns: uses)
        readings = uses.compactMap { use in meanings[use.name].map { FieldReading(of: $0, as: use.kind) } }
        let aboutMarks = expression.clauses.filter { $0.names == [FieldRef.Own.mark.rawValue] && $0.isExact }
        labelsAskedFor = aboutMarks.flatMap(\.texts)

        guard let sort = question.sort, let field = meanings[sort.field] else { return }
        let place = readings.firstIndex { $0.field == field && $0.column == field.column } ?? readings.count
        if place == readings.count { readings.append(FieldReading(of: field, as: field.column.kind)) }
        sorting = (sorter: RowSorter(isDescending: sort.isDescending, ranks: ranks), place: place)
    }

    package var remarks: [String] {
        let labels = marks.labelled.keys.sorted()
        let others = labels.isEmpty ? "" : "; the labels are \(labels.joined(separator: ", "))"
        let unused = labelsAskedFor.filter { $0 != MarkSet.plainText && !labels.contains($0) }
        // A slip in a label would let every rejected row through.
        return readings.flatMap(\.remarks) + unused.map { "no row has the label '\($0)'\(others)" }
    }

    /// Judges one block of rows from `start` on. Both what it takes and what it gives are indices of the source.
    /// If it throws, the block counts as not judged.
    package func judge(_ rows: NumberedRows, from start: RowIndex, checkpoint: Checkpoint) throws -> (
        matches: [RowIndex], end: RowIndex
    ) {
        try checkpoint()
        let block = try rows.block(of: readings.map(\.field), in: start..<rows.source.count, checkpoint: checkpoint)
        // The values borrow their text from it.
        defer { withExtendedLifetime(block) {} }
        let firstIndex = rows.firstIndex + start
        var advanced = readings
        var values: [[Value]] = []
        for place in advanced.indices {
            values.append(advanced[place].values(of: block.texts[place], from: firstIndex))
        }

        var offsets = Array(0..<block.rows.count)
        if let condition {
            do {
                offsets = try condition.matches(among: values, rowCount: block.rows.count, checkpoint: checkpoint)
            } catch let mistake as BadQuestion {
                throw BadQuestion("where: \(mistake), in row \(Format.count(firstIndex + condition.lastOffset + 1))")
            }
        }
        if let (sorter, place) = sorting {
            let keys = values[place]
            for offset in offsets { sorter.add(keys[offset], of: UInt32(clamping: firstIndex + offset)) }
        }
        readings = advanced
        marks = rows.marks
        return (offsets.map { start + $0 }, block.rows.upperBound)
    }

    /// Every match so far, by its index in the whole list. Nil if the question does not sort.
    package func sortedMatches(checkpoint: Checkpoint) throws -> [UInt32]? {
        try sorting?.sorter.sortedRows(checkpoint: checkpoint)
    }

    /// This takes no rows, so wrong syntax is refused at once.
    private static func checkSyntax(of expression: Expression, naming source: any RowSource) throws {
        do {
            let (sql, uses) = expression.translated { Column(name: $0, kind: .unknown) }
            _ = try Condition(sql: sql, columns: uses)
            if expression.clauses.contains(where: \.isChain) {
                throw BadQuestion("in SQL, a < x < b is written x between a and b, or a < x and x < b")
            }
        } catch let mistake as BadQuestion {
            throw Schema(of: source).explaining("where: \(mistake)")
        }
    }
}
