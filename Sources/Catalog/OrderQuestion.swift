import Support

/// Which rows of a part of the list are shown, and in what order. It holds all that answering takes.
package struct OrderQuestion: Sendable {
    package struct Answer: Sendable {
        package enum Outcome: Sendable {
            /// For all the rows that were asked about.
            case whole
            /// There is more to find in them.
            case partial
            /// The question about fields could not be answered.
            case refused(any Error)
        }

        let generation: Int
        let covered: Range<RowIndex>
        let rows: [UInt32]
        package var outcome: Outcome = .whole
        /// Whether every field that was named is known to exist.
        package var isAboutKnownFields: Bool = true
        package var remarks: [String] = []
    }

    let generation: Int
    let source: any RowSource
    let hasEnded: Bool
    let covered: Range<RowIndex>
    let query: Query
    let scope: RowOrder.Scope
    let seed: Int?
    /// Nil unless something is asked about fields.
    let findings: Findings?

    /// For a list that could not be searched.
    package var emptyAnswer: Answer { Answer(generation: generation, covered: covered, rows: []) }

    /// It may take long, so it is not for the screen's thread.
    package func answer(checkpoint: Checkpoint) throws -> Answer {
        guard let findings else { return try search(checkpoint: checkpoint) }
        do {
            return try answer(from: findings, checkpoint: checkpoint)
        } catch let error where !(error is CancellationError) {
            return Answer(generation: generation, covered: covered, rows: [], outcome: .refused(error))
        }
    }

    private func search(checkpoint: Checkpoint) throws -> Answer {
        var rows = try query.matches(in: source, from: covered.lowerBound, checkpoint: checkpoint)
        if scope != .all { rows.removeAll { !scope.includes(RowIndex($0)) } }
        if let seed {
            // The whole list is shuffled, so that narrowing it leaves the order as it was.
            let shown = RowSet(rows.lazy.map(RowIndex.init))
            // In place, since a list at its limit leaves little memory for copies.
            rows = Shuffle.rows(count: source.count, seed: seed)
            rows.removeAll { !shown.contains(RowIndex($0)) }
        }
        return Answer(generation: generation, covered: covered, rows: rows)
    }

    /// New matches may sort anywhere, so each of these answers replaces the one before.
    private func answer(from findings: Findings, checkpoint: Checkpoint) throws -> Answer {
        var rows = try findings.advance(in: source, hasEnded: hasEnded, seed: seed, checkpoint: checkpoint)
        if scope != .all { rows.removeAll { !scope.includes(RowIndex($0)) } }
        if !query.isEmpty {
            let found = try findings.rows(matching: query, in: source, checkpoint: checkpoint)
            rows.removeAll { !found.contains(RowIndex($0)) }
        }
        return Answer(
            generation: generation, covered: 0..<findings.judgedCount, rows: rows,
            outcome: findings.judgedCount < source.count ? .partial : .whole, isAboutKnownFields: findings.isFinal,
            remarks: findings.remarks)
    }
}
