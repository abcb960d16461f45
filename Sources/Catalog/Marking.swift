/// The marked rows, and the way back.
package struct Marking: Sendable {
    /// In rows. Changes to very many cost more to remember, so fewer of those can be undone.
    private static let undoBudget: Int = 8_000_000

    package private(set) var rows: RowSet = RowSet()
    /// Goes up with each change, so that telling whether there was one is cheap.
    package private(set) var revision: Int = 0
    /// For each change, the rows that it flipped.
    private var history: [[UInt32]] = []

    package init() {}

    package mutating func mark(_ affected: some Sequence<RowIndex>) {
        let marked = rows
        invert(affected.lazy.filter { !marked.contains($0) })
    }

    package mutating func invert(_ affected: some Sequence<RowIndex>) {
        let flipped = affected.map { UInt32(clamping: $0) }
        guard !flipped.isEmpty else { return }
        flip(flipped)
        history.append(flipped)
        while history.count > 1, rememberedRowCount > Self.undoBudget { history.removeFirst() }
    }

    package mutating func clear() {
        invert(rows)
    }

    /// Marks from an earlier run. They cannot be undone, or one `u` too many would wipe out a day's work.
    package mutating func restore(_ earlier: RowSet) {
        rows = rows.union(earlier)
        revision += 1
    }

    package mutating func undo() {
        guard let flipped = history.popLast() else { return }
        flip(flipped)
    }

    private var rememberedRowCount: Int { history.map(\.count).reduce(0, +) }

    private mutating func flip(_ indices: [UInt32]) {
        for index in indices { rows.toggle(RowIndex(index)) }
        revision += 1
    }
}
