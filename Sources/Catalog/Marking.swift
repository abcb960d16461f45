/// The marked rows, which change only through the log, and the way back.
package struct Marking: Sendable {
    /// In rows. Changes to very many cost more to remember, so fewer of those can be undone.
    private static let undoBudget: Int = 8_000_000

    package private(set) var marks: MarkSet = MarkSet()
    /// The entries that nobody has taken yet.
    private var log: [MarkChange] = []
    private var history: [MarkEdit] = []
    private var rememberedRowCount: Int = 0

    package init() {}

    package var rows: RowSet { marks.rows }

    /// A row that has a label keeps it.
    package mutating func mark(_ affected: some Sequence<RowIndex>) {
        let marked = rows
        invert(affected.lazy.filter { !marked.contains($0) })
    }

    package mutating func unmark(_ affected: some Sequence<RowIndex>) {
        invert(affected.lazy.filter(rows.contains))
    }

    package mutating func invert(_ affected: some Sequence<RowIndex>) {
        var edit = MarkEdit()
        for row in affected {
            let number = UInt32(clamping: row)
            if rows.contains(row) {
                edit.unmarked.append(number)
                if let label = marks.label(of: row) { edit.unlabelled[label, default: []].append(number) }
            } else {
                edit.marked.append(number)
            }
        }
        make(edit)
    }

    package mutating func label(_ affected: some Sequence<RowIndex>, as label: String) {
        var edit = MarkEdit()
        for row in affected {
            let earlier = marks.label(of: row)
            guard earlier != label else { continue }
            let number = UInt32(clamping: row)
            if !rows.contains(row) { edit.marked.append(number) }
            if let earlier { edit.unlabelled[earlier, default: []].append(number) }
            edit.labelled[label, default: []].append(number)
        }
        make(edit)
    }

    package mutating func clear() {
        invert(rows)
    }

    /// Marks from an earlier run. No undo takes them away, or one `u` too many would wipe out a day's work.
    package mutating func restore(_ earlier: MarkSet) {
        guard !earlier.rows.isEmpty else { return }
        record(.restored(earlier))
        let edits = history
        history = []
        rememberedRowCount = 0
        for var edit in edits {
            edit.spare(earlier.rows)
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

    private mutating func make(_ edit: MarkEdit) {
        guard edit.rowCount > 0 else { return }
        record(.edited(edit))
        remember(edit)
    }

    private mutating func record(_ change: MarkChange) {
        marks.apply(change)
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
