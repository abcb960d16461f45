/// An entry in the log of marks. The screen and the file apply the same entries in the same order.
package enum MarkChange: Equatable, Sendable {
    /// The user's doing, undoing included.
    case edited(MarkEdit)
    /// Marks of an earlier run, whose rows have been found.
    case restored(MarkSet)
}

/// The rows that one key changed.
package struct MarkEdit: Equatable, Sendable {
    package var marked: [UInt32] = []
    package var unmarked: [UInt32] = []
    /// By label, the rows that got it and those that lost it.
    package var labelled: [String: [UInt32]] = [:]
    package var unlabelled: [String: [UInt32]] = [:]

    package init(marked: [UInt32] = [], unmarked: [UInt32] = []) {
        self.marked = marked
        self.unmarked = unmarked
    }

    /// A row counts once for each thing that happened to it.
    package var rowCount: Int {
        let relabelledCount = [labelled, unlabelled].flatMap(\.values).reduce(0) { $0 + $1.count }
        return marked.count + unmarked.count + relabelledCount
    }

    var undone: MarkEdit {
        var edit = MarkEdit(marked: unmarked, unmarked: marked)
        edit.labelled = unlabelled
        edit.unlabelled = labelled
        return edit
    }

    /// Undoing what is left leaves these rows marked, with the labels that they have.
    mutating func spare(_ rows: RowSet) {
        func others(_ affected: [UInt32]) -> [UInt32] {
            affected.filter { !rows.contains(RowIndex($0)) }
        }
        marked = others(marked)
        labelled = labelled.mapValues(others)
        unlabelled = unlabelled.mapValues(others)
    }
}

/// How much of a list there is to find marks in.
package enum ListReading: Equatable, Sendable {
    case underWay
    case whole
    /// It has ended, and rows are missing.
    case broken
}

/// What the marks file has yet to hear of.
package struct MarksUpdate: Sendable {
    package let changes: [MarkChange]
    /// Where the user has moved to, if they have.
    package let position: RowIndex?
    /// The same for how they look at the list.
    package let view: SavedView?
    package let rows: any RowSource
    package let reading: ListReading

    package init(
        changes: [MarkChange], position: RowIndex?, view: SavedView? = nil, rows: any RowSource, reading: ListReading
    ) {
        self.changes = changes
        self.position = position
        self.view = view
        self.rows = rows
        self.reading = reading
    }
}
