/// An entry in the log of marks. The screen and the file apply the same entries in the same order.
package enum MarkChange: Equatable, Sendable {
    /// The user's doing, undoing included.
    case edited(MarkEdit)
    /// Marks of an earlier run, whose rows have been found.
    case restored(RowSet)
}

/// The rows that one key changed.
package struct MarkEdit: Equatable, Sendable {
    package var marked: [UInt32] = []
    package var unmarked: [UInt32] = []

    package init(marked: [UInt32] = [], unmarked: [UInt32] = []) {
        self.marked = marked
        self.unmarked = unmarked
    }

    package var rowCount: Int { marked.count + unmarked.count }

    var undone: MarkEdit { MarkEdit(marked: unmarked, unmarked: marked) }
}

extension RowSet {
    package mutating func apply(_ change: MarkChange) {
        switch change {
        case .edited(let edit):
            for row in edit.marked { insert(RowIndex(row)) }
            for row in edit.unmarked { remove(RowIndex(row)) }
        case .restored(let rows):
            self = union(rows)
        }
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
    package let rows: any RowSource
    package let reading: ListReading

    package init(changes: [MarkChange], position: RowIndex?, rows: any RowSource, reading: ListReading) {
        self.changes = changes
        self.position = position
        self.rows = rows
        self.reading = reading
    }
}
