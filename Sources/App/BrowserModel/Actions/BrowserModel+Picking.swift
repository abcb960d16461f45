import Catalog
import Requests
import Support

/// Taking pictures out of the browser: into a folder, the clipboard or another program.
extension BrowserModel {
    mutating func askWhereToSave() {
        if saving.isRunning {
            dialogue.message = .remark("a save is running; x cancels it")
        } else if selectedRow != nil || !marks.rows.isEmpty {
            dialogue.mode = .typing(Prompt(purpose: .folder))
        }
    }

    mutating func beginSaving(into typed: String) {
        let rows = takePickedRows()
        ask(.startSave(folder: typed.isEmpty ? saving.suggestedFolder : typed, rows: rows))
    }

    mutating func run(_ userKey: UserKey) {
        let isRange = range != nil
        let rows = takePickedRows()
        // Labelling marks a row, and `rm` must not take the kept with the rejected.
        let picked = marks.all.keeping(RowSet(rows))
        let isOneLabel = picked.labelled.values.first?.count == rows.count
        let isPlainChoice = isRange || picked.labelled.isEmpty || (isOneLabel && order.question.isAboutMarks)
        if !isPlainChoice {
            dialogue.mode = .asking(.runOnMarked(userKey, rowCount: rows.count))
        } else if !rows.isEmpty {
            ask(.run(userKey, rows: rows))
        }
    }

    mutating func cancelSaving() {
        if saving.isRunning { ask(.cancelSave) }
    }

    mutating func take(_ status: SaveStatus) {
        guard status.isOver else {
            saving = .running(status)
            return
        }
        saving = .over(status)
        dialogue.message = .saveEnded(status)
        if dialogue.mode == .asking(.quitWhileSaving) { isDone = true }
    }

    mutating func copyAddress() {
        guard let index = selectedRow, let row = row(at: index) else { return }
        ask(.copy(row.address.harmless))
        // A terminal does not say whether it has, and many refuse.
        dialogue.message = .remark("asked the terminal to copy the address")
    }

    mutating func openOutside() {
        guard let index = selectedRow, let row = row(at: index) else { return }
        ask(.open(row, at: index))
    }

    /// The range, or else the marked rows, or else the selected one. They are in the list's order.
    mutating func takePickedRows() -> [RowIndex] {
        defer { marks.rangeStart = nil }
        if let range { return range.map(order.row).sorted() }
        // Whoever has asked for one label does not mean the rows with another.
        let marked = order.question.isAboutMarks ? marks.rows.intersection(RowSet(shownRows)) : marks.rows
        return marked.isEmpty ? [selectedRow].compactMap(\.self) : Array(marked)
    }

    /// Nil for a row that is not here yet.
    private func row(at index: RowIndex) -> Row? {
        guard case .here(let row) = rowsInView.content(at: index, of: list.rows) else { return nil }
        return row
    }
}
