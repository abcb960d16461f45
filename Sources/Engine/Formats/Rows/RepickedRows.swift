import Catalog
import Support

/// A list whose pictures or names come from other fields than it was read with. Every row keeps its number.
package struct RepickedRows: RowSource {
    private let base: any RowSource
    private let pick: FieldPick
    /// By field, the values of every row, where they have been read beforehand.
    private var known: [String: [String]] = [:]

    private init(_ base: any RowSource, pick: FieldPick) {
        self.base = base
        self.pick = pick
    }

    /// For going through many rows, which on demand would each cost a search of their page. It may wait for them.
    init(readingAllOf base: any RowSource, with pick: FieldPick) throws {
        self.init(base, pick: pick)
        for field in pick.fields where fieldTiming.contains(.onDemand) {
            known[field] = try texts(of: field, in: 0..<count) {}
        }
    }

    package static func of(_ base: any RowSource, with pick: FieldPick) -> any RowSource {
        pick.isEmpty ? base : RepickedRows(base, pick: pick)
    }

    package var count: Int { base.count }
    package var fieldTiming: FieldTiming { base.fieldTiming }
    package var isReadOnDemand: Bool { base.isReadOnDemand || (fieldTiming.contains(.onDemand) && known.isEmpty) }

    package func slot(at index: RowIndex) -> RowSlot {
        guard !isReadOnDemand, let row = try? rows(in: index..<index + 1, checkpoint: {}).first else {
            return .notHereYet
        }
        return .here(row)
    }

    package func fetch(_ range: Range<RowIndex>, completion: @escaping @Sendable (Result<[Row], any Error>) -> Void)
        -> Subscription
    {
        // The rows come first, since a thread that waited for them could be the one that they need.
        let later = LaterSubscription()
        let first = base.fetch(range) { result in
            switch result {
            case .failure: completion(result)
            case .success(let rows):
                later.set(RowThreads.start(completion) { try repick(rows, at: range, checkpoint: $0) })
            }
        }
        return later.following(first)
    }

    package func columns(inFirst rowCount: Int) -> [Column] { base.columns(inFirst: rowCount) }
    package func fields(at index: RowIndex) -> [Field] { base.fields(at: index) }
    package func record(at index: RowIndex) -> Record? { base.record(at: index) }

    package func fetchFields(
        _ wanted: WantedFields, at index: RowIndex, completion: @escaping @Sendable (Result<[Field], any Error>) -> Void
    ) -> Subscription {
        base.fetchFields(wanted, at: index, completion: completion)
    }

    package func texts(of columns: [Column], in rows: Range<RowIndex>, checkpoint: Checkpoint) throws -> FieldBlock {
        try base.texts(of: columns, in: rows, checkpoint: checkpoint)
    }

    package func picture(at address: String, ofRow index: RowIndex) -> PictureRef {
        base.picture(at: address, ofRow: index)
    }

    private func rows(in range: Range<RowIndex>, checkpoint: Checkpoint) throws -> [Row] {
        try repick(range.map(base.waitForRow), at: range, checkpoint: checkpoint)
    }

    private func repick(_ original: [Row], at range: Range<RowIndex>, checkpoint: Checkpoint) throws -> [Row] {
        var rows = original
        if let field = pick.picture {
            for (offset, text) in try texts(of: field, in: range, checkpoint: checkpoint).enumerated() {
                let picture = base.picture(at: text, ofRow: range.lowerBound + offset)
                rows[offset] = rows[offset].showing(picture, written: text)
            }
        }
        if let field = pick.name {
            for (offset, text) in try texts(of: field, in: range, checkpoint: checkpoint).enumerated() {
                if !text.isEmpty { rows[offset].name = text }
            }
        }
        return rows
    }

    private func texts(of field: String, in range: Range<RowIndex>, checkpoint: Checkpoint) throws -> [String] {
        if let all = known[field] { return Array(all[range]) }
        var texts: [String] = []
        while texts.count < range.count {
            let column = Column(name: field, kind: .text)
            let block = try base.texts(of: [column], in: range.dropFirst(texts.count), checkpoint: checkpoint)
            texts += block.rows.map { block.text(ofField: 0, at: $0) ?? "" }
        }
        return texts
    }
}
