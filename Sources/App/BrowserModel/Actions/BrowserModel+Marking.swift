import Catalog

/// Marking rows, and getting the marks to the disk and back.
extension BrowserModel {
    package var marksToKeep: MarksToKeep {
        MarksToKeep(marks: marks.rows, position: selectedRow, list: list)
    }

    mutating func toggleMark() {
        guard let row = selectedRow else { return }
        marks.marking.invert([row])
        navigation.move(by: 1)
    }

    mutating func markAllShown() {
        marks.marking.mark(shownRows)
    }

    mutating func invertAllShown() {
        marks.marking.invert(shownRows)
    }

    mutating func offerEarlierMarks() {
        // Not in the middle of typing, where the next letter would be taken for the answer.
        guard dialogue.mode == .browsing, let count = marks.offeredCount else { return }
        marks.offeredCount = nil
        dialogue.mode = .asking(.restoreMarks(count: count))
    }

    mutating func goToRestoredPosition() {
        // The row may not have been read yet, and a shuffled order is not there until the list is whole.
        guard let row = marks.restoredPosition, let place = order.place(of: row), place < navigation.viewport.count
        else { return }
        navigation.viewport.select(place)
        marks.restoredPosition = nil
    }

    mutating func keepMarksIfChanged() {
        let version = MarksState.Version(
            revision: marks.marking.revision, position: selectedRow, rowCount: list.rows.count, isWhole: list.hasEnded)
        guard version != marks.lastKept else { return }
        marks.lastKept = version
        ask(.keepMarks(marksToKeep))
    }

    private var shownRows: some Sequence<RowIndex> {
        (0..<navigation.viewport.count).lazy.map(order.row)
    }
}
