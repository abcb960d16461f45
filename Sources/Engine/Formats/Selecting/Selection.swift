import Catalog

/// Which rows of a list a command without a screen is to work on.
package struct Selection: Sendable {
    package enum Marked: Sendable { case either, yes, no }

    /// What a marks file says of a whole list.
    package struct FoundMarks: Sendable {
        let marks: MarkSet
        let pick: FieldPick
        let notices: [String]

        package init(_ marks: MarkSet, pick: FieldPick, notices: [String]) {
            self.marks = marks
            self.pick = pick
            self.notices = notices
        }
    }

    package var question: Question = Question()
    package var shard: Shard = .whole
    package var marked: Marked = .either
    package var findMarks: (@Sendable (_ list: any RowSource, _ isWhole: Bool) throws -> FoundMarks)?
    /// The fields that will be printed, which must exist.
    package var printed: [String] = []
    /// Throws if such rows could not be printed.
    package var checkPrintable: @Sendable (any RowSource) throws -> Void = { _ in }

    package init() {}
}

/// One of several parts of a list. They take its rows in turn, so none has to know how long it is.
package struct Shard: Equatable, Sendable {
    package static let whole: Shard = Shard(number: 1, count: 1)

    /// From 1.
    package let number: Int
    package let count: Int

    package init(number: Int, count: Int) {
        self.number = number
        self.count = count
    }

    func takes(place: Int) -> Bool { place % count == number - 1 }
}

/// Some of the rows that a selection lets through, in their order.
package struct ChosenRows: Sendable {
    package let rows: NumberedRows
    /// Indices of `rows.source`. Those that other shards take are here too.
    package let indices: [RowIndex]
    package let printed: [FieldRef]
    /// They hold all that was read with them.
    package let memoryCost: Int
    let shard: Shard
    /// How many came before these.
    let firstPlace: Int

    package var ownIndices: [RowIndex] {
        shard == .whole ? indices : indices.indices.filter(isOwn).map { indices[$0] }
    }

    /// The row at a position in `indices`, and its index in the whole list.
    package func row(at position: Int) throws -> (row: Row, index: RowIndex) {
        (try rows.source.waitForRow(at: indices[position]), rows.firstIndex + indices[position])
    }

    /// Whether this shard takes the row at a position in `indices`.
    package func isOwn(_ position: Int) -> Bool { shard.takes(place: firstPlace + position) }
}
