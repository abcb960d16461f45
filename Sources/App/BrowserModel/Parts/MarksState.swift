import Catalog
import Support

/// The marks, and what is under way between them and the disk.
package struct MarksState: Sendable {
    /// How much of the list there is. Saved marks are looked for again whenever that changes.
    struct Extent: Equatable {
        let rowCount: Int
        let reading: ListReading
    }

    /// What the file has.
    enum KeptView: Equatable {
        /// No other is written meanwhile, or it would take the place of one that nobody has seen.
        case beingRead
        case known(SavedView)
    }

    /// Why the file is behind the screen, for as long as it is.
    package internal(set) var writingFailure: Failure?
    var marking: Marking = Marking()
    var lastExtent: Extent?
    /// The selection as it last was. Only a move from there is the user's own, and worth writing.
    var lastPosition: RowIndex?
    /// How many earlier marks are on offer, until the user has been asked.
    var offeredCount: Int?
    /// Where the user left off, in an earlier run or before a question, until the selection has gone there.
    var restoredPosition: RowIndex?
    /// Whether saved marks may still turn up.
    package internal(set) var isRestoring: Bool = false
    /// Someone who has begun to look around does not want to be moved.
    var mayRestorePosition: Bool = true
    var keptView: KeptView = .known(SavedView())
    /// Where `V` was pressed.
    var rangeStart: RowIndex?

    package var rows: RowSet { marking.rows }
    package var all: MarkSet { marking.marks }

    mutating func restore(_ earlier: MarkSet, position: RowIndex?) {
        marking.restore(earlier)
        if mayRestorePosition, let position { restoredPosition = position }
    }

    /// The view, if the file should hear of it.
    mutating func takeChange(to view: SavedView) -> SavedView? {
        guard case .known(let kept) = keptView, kept != view else { return nil }
        keptView = .known(view)
        return view
    }

    /// The selected row, if it is not the one that it was. The first row to be selected is no move.
    mutating func takeMove(to selected: RowIndex?) -> RowIndex? {
        guard let selected else { return nil }
        let hasMoved = lastPosition != nil && lastPosition != selected
        lastPosition = selected
        return hasMoved ? selected : nil
    }
}
