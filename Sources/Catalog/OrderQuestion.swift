import Support

/// Which rows of a part of the list are shown, and in what order. It holds all that answering takes.
package struct OrderQuestion: Sendable {
    package struct Answer: Sendable {
        let generation: Int
        let covered: Range<RowIndex>
        let rows: [UInt32]
    }

    let generation: Int
    let source: any RowSource
    let covered: Range<RowIndex>
    let query: Query
    let scope: RowOrder.Scope
    let seed: Int?

    /// For a list that could not be searched.
    package var emptyAnswer: Answer { Answer(generation: generation, covered: covered, rows: []) }

    /// It may take long, so it is not for the screen's thread.
    package func answer(checkpoint: Checkpoint) throws -> Answer {
        var rows = try query.matches(in: source, from: covered.lowerBound, checkpoint: checkpoint)
        if scope != .all { rows.removeAll { !scope.includes(RowIndex($0)) } }
        if let seed {
            // The whole list is shuffled, so that narrowing it leaves the order as it was.
            let shown = RowSet(rows.lazy.map(RowIndex.init))
            // In place, since a list at its limit leaves little memory for copies.
            rows = Self.shuffled(count: source.count, seed: seed)
            rows.removeAll { !shown.contains(RowIndex($0)) }
        }
        return Answer(generation: generation, covered: covered, rows: rows)
    }

    /// Not the standard library's shuffle: a seed has to give the same sample in every release.
    private static func shuffled(count: Int, seed: Int) -> [UInt32] {
        var random = SeededRandom(seed: seed)
        var rows = Array(0..<UInt32(clamping: count))
        for index in rows.indices { rows.swapAt(index, random.below(index + 1)) }
        return rows
    }
}
