import Catalog

/// The marked rows, and the way back.
struct Marking {
    /// What the keeper was last told.
    struct Kept: Equatable {
        let changeCount: Int
        let position: RowIndex?
        let rowCount: Int
        let isWhole: Bool
    }

    /// Changes to very many rows cost more to remember, so fewer of those can be undone.
    private static let undoBudget: Int = 8_000_000

    private(set) var rows: RowSet = RowSet()
    private(set) var changeCount: Int = 0
    var kept: Kept?
    var restoredPosition: RowIndex?
    /// How many earlier marks are on offer, until the user has been asked.
    var offeredCount: Int?
    /// For each change, the rows that it flipped.
    private var history: [[UInt32]] = []

    mutating func change(_ affected: some Sequence<RowIndex>, to isMarked: (_ wasMarked: Bool) -> Bool) {
        var flipped: [UInt32] = []
        for index in affected where isMarked(rows[index]) != rows[index] { flipped.append(UInt32(clamping: index)) }
        guard !flipped.isEmpty else { return }
        flip(flipped)
        history.append(flipped)
        while history.count > 1, history.reduce(0, { $0 + $1.count }) > Self.undoBudget { history.removeFirst() }
    }

    /// Marks from an earlier run. They cannot be undone, or one `u` too many would wipe out a day's work.
    mutating func restore(_ earlier: RowSet) {
        for index in earlier { rows[index] = true }
        changeCount += 1
    }

    mutating func undo() {
        flip(history.popLast() ?? [])
    }

    private mutating func flip(_ indices: [UInt32]) {
        for index in indices { rows[Int(index)].toggle() }
        changeCount += 1
    }
}
