import Catalog

/// Finds the likeliest rows for marks that match none exactly. The list must be whole, or a better one could be missing.
struct Pairing {
    struct Pair {
        /// Its place in `marks`.
        let mark: Int
        let row: RowIndex
        let likeness: Likeness
    }

    /// A mark or a row. Sorted by key, those that are alike lie together, in the list's order.
    private struct Keyed {
        let key: Int
        let number: Int
    }

    private(set) var pairs: [Pair] = []
    private let marks: [Mark]
    private let census: Census
    private var waitingMarks: RowSet
    private var takenRows: RowSet

    /// `marks` are in the list's order, and `waiting` are the places in it of those that need a row.
    init(_ waiting: RowSet, of marks: [Mark], in census: Census, avoiding taken: RowSet) {
        self.marks = marks
        self.census = census
        waitingMarks = waiting
        takenRows = taken
        for likeness in Likeness.allCases {
            pair(by: likeness)
        }
    }

    private mutating func pair(by likeness: Likeness) {
        var keyedMarks: [Keyed] = []
        for number in waitingMarks {
            if likeness == .address, !marks[number].mayHaveBeenRenamed(inListOf: census.count) { continue }
            guard let key = likeness.key(of: marks[number]) else { continue }
            keyedMarks.append(Keyed(key: key, number: number))
        }
        guard !keyedMarks.isEmpty else { return }
        let keyedRows = rows(withKeys: Set(keyedMarks.lazy.map(\.key)), by: likeness)

        var restOfMarks = keyedMarks.sorted { $0.key < $1.key }[...]
        var restOfRows = keyedRows.sorted { $0.key < $1.key }[...]
        while let key = restOfMarks.first?.key {
            let alikeMarks = restOfMarks.prefix { $0.key == key }
            let alikeRows = restOfRows.prefix { $0.key == key }
            pair(alikeMarks, with: alikeRows.filter { !takenRows.contains($0.number) }, by: likeness)
            if likeness.isConclusive, !alikeRows.isEmpty {
                for mark in alikeMarks { waitingMarks.remove(mark.number) }
            }
            restOfMarks.removeFirst(alikeMarks.count)
            restOfRows.removeFirst(alikeRows.count)
        }
    }

    private func rows(withKeys keys: Set<Int>, by likeness: Likeness) -> [Keyed] {
        var rows: [Keyed] = []
        for row in 0..<census.count {
            guard let key = likeness.key(of: census[row]), keys.contains(key) else { continue }
            rows.append(Keyed(key: key, number: row))
        }
        return rows
    }

    /// The marks keep their order. Each takes the row nearest to where it was that leaves enough for the rest.
    private mutating func pair(_ alikeMarks: ArraySlice<Keyed>, with alikeRows: [Keyed], by likeness: Likeness) {
        var spareCount = alikeRows.count - alikeMarks.count
        var next = alikeRows.startIndex
        for mark in alikeMarks where next < alikeRows.endIndex {
            let oldIndex = marks[mark.number].index
            while spareCount > 0, abs(alikeRows[next + 1].number - oldIndex) < abs(alikeRows[next].number - oldIndex) {
                next += 1
                spareCount -= 1
            }
            add(Pair(mark: mark.number, row: alikeRows[next].number, likeness: likeness))
            next += 1
        }
    }

    private mutating func add(_ pair: Pair) {
        pairs.append(pair)
        waitingMarks.remove(pair.mark)
        takenRows.insert(pair.row)
    }
}
