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
        var rows = Array(marks.rows)
        if rows.isEmpty, let selectedRow { rows = [selectedRow] }
        ask(.startSave(folder: typed.isEmpty ? saving.suggestedFolder : typed, rows: rows))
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
        dialogue.message = .remark("copied the address")
    }

    mutating func openOutside() {
        guard let index = selectedRow, let row = row(at: index) else { return }
        ask(.open(row, at: index))
    }

    /// Nil for a row that is not here yet.
    private func row(at index: RowIndex) -> Row? {
        guard case .here(let row) = rowsInView.content(at: index, of: list.rows) else { return nil }
        return row
    }
}
