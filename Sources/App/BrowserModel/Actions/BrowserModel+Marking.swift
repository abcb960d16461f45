import Catalog
import Support

/// Marking rows, and getting the marks to the disk.
extension BrowserModel {
    /// The places from where `V` was pressed to the selection.
    package var range: ClosedRange<Int>? {
        guard let start = marks.rangeStart.flatMap(order.place), start < navigation.viewport.count else { return nil }
        let selected = navigation.viewport.selected
        return min(start, selected)...max(start, selected)
    }

    mutating func toggleRange() {
        marks.rangeStart = range == nil ? selectedRow : nil
    }

    /// A range is marked, unless all of it is already.
    mutating func toggleMark() {
        changeMarks { marking, rows in
            if rows.allSatisfy(marking.rows.contains) { marking.unmark(rows) } else { marking.mark(rows) }
        }
    }

    mutating func unmark() {
        changeMarks { marking, rows in marking.unmark(rows) }
    }

    /// From 1.
    mutating func giveLabel(number: Int) {
        guard number <= view.labels.count else {
            let advice = view.labels.isEmpty ? "name some with --labels keep,reject" : "there are \(view.labels.count)"
            dialogue.message = .warning("no label \(number); \(advice)")
            return
        }
        let label = view.labels[number - 1]
        changeMarks { marking, rows in marking.label(rows, as: label) }
    }

    mutating func markAllShown() {
        marks.marking.mark(shownRows)
        warnIfMoreMayMatch()
    }

    mutating func invertAllShown() {
        marks.marking.invert(shownRows)
        warnIfMoreMayMatch()
    }

    mutating func keepMarksIfChanged() {
        let changes = marks.marking.takeChanges()
        // While matches come in, the selection changes by itself.
        let isAdrift = marks.mayRestorePosition && isWorkingOutOrder
        if isAdrift { marks.lastPosition = nil }
        let position = isAdrift ? nil : marks.takeMove(to: selectedRow)
        let changedView = marks.takeChange(to: view)
        let extent = MarksState.Extent(rowCount: list.rows.count, reading: list.reading)
        guard !changes.isEmpty || position != nil || changedView != nil || extent != marks.lastExtent else { return }
        marks.lastExtent = extent
        let update = MarksUpdate(
            changes: changes, position: position, view: changedView, rows: list.rowsAsRead, reading: list.reading)
        ask(.keepMarks(update))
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

    private mutating func warnIfMoreMayMatch() {
        if isWorkingOutOrder { dialogue.message = .warning("only the matches so far; the list is still being read") }
    }

    /// Changes the range, or else the selected row, and moves on past it.
    private mutating func changeMarks(_ change: (inout Marking, _ rows: [RowIndex]) -> Void) {
        guard selectedRow != nil else { return }
        let selected = navigation.viewport.selected
        let places = range ?? selected...selected
        marks.rangeStart = nil
        let rows = places.map(order.row)
        change(&marks.marking, rows)
        navigation.move(by: places.upperBound + 1 - selected)
    }

    var shownRows: some Sequence<RowIndex> {
        (0..<navigation.viewport.count).lazy.map(order.row)
    }
}
