/// The marked rows, which change only through the log, and the way back.
package struct Marking: Sendable {
    /// In rows. Changes to very many cost more to remember, so fewer of those can be undone.
    private static let undoBudget: Int = 8_000_000

    package private(set) var rows: RowSet = RowSet()
    /// The entries that nobody has taken yet.
    private var log: [MarkChange] = []
    private var history: [MarkEdit] = []
    private var rememberedRowCount: Int = 0

    package init() {}

    package mutating func mark(_ affected: some Sequence<RowIndex>) {
        let marked = rows
        invert(affected.lazy.filter { !marked.contains($0) })
    }

    package mutating func invert(_ affected: some Sequence<RowIndex>) {
        var edit = MarkEdit()
        for row in affected {
            if rows.contains(row) {
                edit.unmarked.append(UInt32(clamping: row))
            } else {
                edit.marked.append(UInt32(clamping: row))
            }
        }
        guard edit.rowCount > 0 else { return }
        record(.edited(edit))
        remember(edit)
    }

    package mutating func clear() {
        invert(rows)
    }

    /// Marks from an earlier run. No undo takes them away, or one `u` too many would wipe out a day's work.
    package mutating func restore(_ earlier: RowSet) {
        guard !earlier.isEmpty else { return }
        record(.restored(earlier))
        let edits = history
        history = []
        rememberedRowCount = 0
        for var edit in edits {
            edit.marked.removeAll { earlier.contains(RowIndex($0)) }
            if edit.rowCount > 0 { remember(edit) }
        }
    }

    package mutating func undo() {
        guard let edit = history.popLast() else { return }
        rememberedRowCount -= edit.rowCount
        record(.edited(edit.undone))
    }

    /// The entries since the last call, oldest first.
    package mutating func takeChanges() -> [MarkChange] {
        let changes = log
        log = []
        return changes
    }

    private mutating func record(_ change: MarkChange) {
        rows.apply(change)
        log.append(change)
    }

    private mutating func remember(_ edit: MarkEdit) {
        history.append(edit)
        rememberedRowCount += edit.rowCount
        while history.count > 1, rememberedRowCount > Self.undoBudget {
            rememberedRowCount -= history.removeFirst().rowCount
        }
    }
}
