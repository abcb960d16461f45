import Catalog
import Support

/// Marking rows, and getting the marks to the disk and back.
extension BrowserModel {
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
        navigation.jump(to: place)
        marks.restoredPosition = nil
        marks.lastPosition = row
    }

    mutating func keepMarksIfChanged() {
        let changes = marks.marking.takeChanges()
        let position = marks.takeMove(to: selectedRow)
        let extent = MarksState.Extent(rowCount: list.rows.count, reading: list.reading)
        guard !changes.isEmpty || position != nil || extent != marks.lastExtent else { return }
        marks.lastExtent = extent
        ask(.keepMarks(MarksUpdate(changes: changes, position: position, rows: list.rows, reading: list.reading)))
    }

    /// It comes right after the error of a list that broke, and must not hide that.
    mutating func showNotice(aboutMarks notice: String) {
        if case .error(let error) = dialogue.message {
            dialogue.message = .error("\(error); \(notice)")
        } else {
            dialogue.message = .warning(notice)
        }
    }

    mutating func take(writingFailure failure: Failure?) {
        marks.writingFailure = failure
        if let failure {
            dialogue.message = .error(failure.description)
        } else {
            dialogue.message = .remark("the marks are on disk again")
        }
    }

    private var shownRows: some Sequence<RowIndex> {
        (0..<navigation.viewport.count).lazy.map(order.row)
    }
}
