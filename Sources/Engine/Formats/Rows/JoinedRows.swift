import Catalog
import Support

/// Several lists as one, where some have their rows in memory and others read them on demand.
package struct JoinedRows: RowSource {
    private var parts: [any RowSource] = []
    /// The index of each part's first row.
    private var starts: [RowIndex] = []
    package private(set) var count: Int = 0
    package private(set) var isReadOnDemand: Bool = false

    package init() {}

    /// The one part itself, if there is only one.
    package var simplified: any RowSource { parts.count == 1 ? parts[0] : self }

    package mutating func append(_ batch: RowBatch) {
        guard var table = parts.last as? RowTable else { return append(RowTable(batch)) }
        // Taken out first, or appending would copy it.
        parts.removeLast()
        table.append(batch)
        parts.append(table)
        count += batch.count
    }

    package mutating func append(_ part: any RowSource) {
        parts.append(part)
        starts.append(count)
        count += part.count
        isReadOnDemand = isReadOnDemand || part.isReadOnDemand
    }

    package var fieldTiming: FieldTiming { parts.reduce([]) { $0.union($1.fieldTiming) } }

    package func columns(inFirst rowCount: Int) -> [Column] {
        let all = zip(parts, starts).flatMap { part, start in part.columns(inFirst: max(0, rowCount - start)) }
        return all.withoutRepeats(of: \.name)
    }

    package func slot(at index: RowIndex) -> RowSlot { ask(about: index) { $0.slot(at: $1) } }
    package func fields(at index: RowIndex) -> [Field] { ask(about: index) { $0.fields(at: $1) } }
    package func record(at index: RowIndex) -> Record? { ask(about: index) { $0.record(at: $1) } }
    package func checksum(at index: RowIndex) -> UInt32 { ask(about: index) { $0.checksum(at: $1) } }

    package func showPlainTexts(at index: RowIndex, to body: (_ address: RawBytes, _ name: RawBytes) -> Void) {
        ask(about: index) { $0.showPlainTexts(at: $1, to: body) }
    }

    package func fetchFields(
        _ wanted: WantedFields, at index: RowIndex, completion: @escaping @Sendable (Result<[Field], any Error>) -> Void
    ) -> Subscription {
        ask(about: index) { $0.fetchFields(wanted, at: $1, completion: completion) }
    }

    package func texts(of columns: [Column], in rows: Range<RowIndex>, checkpoint: Checkpoint) throws -> FieldBlock {
        try ask(about: rows.lowerBound) { part, start in
            let inPart = (start..<part.count).prefix(rows.count)
            return try part.texts(of: columns, in: inPart, checkpoint: checkpoint).moved(by: rows.lowerBound - start)
        }
    }

    package func picture(at address: String, ofRow index: RowIndex) -> PictureRef {
        ask(about: index) { $0.picture(at: address, ofRow: $1) }
    }

    /// One part after another.
    package func fetch(_ range: Range<RowIndex>, completion: @escaping @Sendable (Result<[Row], any Error>) -> Void)
        -> Subscription
    {
        let later = LaterSubscription()
        let first = ask(about: range.lowerBound) { part, start in
            let inPart = (start..<part.count).prefix(range.count)
            let rest = range.dropFirst(inPart.count)
            return part.fetch(inPart) { result in
                guard case .success(let rows) = result, !rest.isEmpty else { return completion(result) }
                later.set(fetch(rest) { completion($0.map { rows + $0 }) })
            }
        }
        return later.following(first)
    }

    package func search(for query: Query, from first: RowIndex, checkpoint: Checkpoint) throws -> [UInt32] {
        var found: [UInt32] = []
        for (part, start) in zip(parts, starts) where start + part.count > first {
            found += try part.search(for: query, from: max(0, first - start), checkpoint: checkpoint).map {
                $0 + UInt32(start)
            }
        }
        return found
    }

    private func ask<Answer>(
        about index: RowIndex, _ question: (any RowSource, _ indexInPart: RowIndex) throws -> Answer
    ) rethrows -> Answer {
        let number = starts.partitionPoint { $0 > index } - 1
        return try question(parts[number], index - starts[number])
    }
}
