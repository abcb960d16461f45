import Catalog

/// The marks, and what is under way between them and the disk.
package struct MarksState: Sendable {
    /// Tells one `MarksToKeep` from another without comparing a million marks.
    struct Version: Equatable {
        let revision: Int
        let position: RowIndex?
        let rowCount: Int
        let isWhole: Bool
    }

    var marking: Marking = Marking()
    var lastKept: Version?
    /// How many earlier marks are on offer, until the user has been asked.
    var offeredCount: Int?
    /// Where the user left off, until the selection has gone there.
    var restoredPosition: RowIndex?
    /// Someone who has begun to look around does not want to be moved.
    var mayRestorePosition: Bool = true

    package var rows: RowSet { marking.rows }

    mutating func restore(_ earlier: RowSet, position: RowIndex?) {
        marking.restore(earlier)
        if mayRestorePosition, let position { restoredPosition = position }
    }
}

/// What should be on disk.
package struct MarksToKeep: Sendable {
    package let marks: RowSet
    package let position: RowIndex?
    package let list: ListProgress

    package init(marks: RowSet, position: RowIndex?, list: ListProgress) {
        self.marks = marks
        self.position = position
        self.list = list
    }
}
