import Bytes
import Catalog
import Containers
import Foundation
import Support

/// The rows of a Parquet file, which are read only as they are asked for.
final class ParquetRows: RowSource {
    /// A row is read together with those after it, as far as they are this cheap.
    private static let blockBytes: Int = 16_000
    private static let largestFirstBlock: Int = 256
    /// Blocks that follow each other double up to this many times the first, so that going through all is quick.
    private static let mostGrowth: Int = 64

    let isReadOnDemand: Bool = true
    let fieldTiming: FieldTiming = .onDemand
    private let list: ParquetList
    private let fields: ParquetFields
    private let place: ListPlace
    private let shelf: Shelf
    private let blocks: RowBlocks
    private let id: UUID = UUID()

    init(_ list: ParquetList, place: ListPlace, shelf: Shelf, blocks: RowBlocks) {
        self.list = list
        fields = ParquetFields(of: list, shelf: shelf)
        self.place = place
        self.shelf = shelf
        self.blocks = blocks
    }

    var count: Int { list.file.rowCount }

    func columns(inFirst rowCount: Int) -> [Column] { fields.columns }

    func slot(at index: RowIndex) -> RowSlot {
        guard let block = blocks.block(holding: index, of: id) else { return .notHereYet }
        return .here(block.table[index - block.firstRow])
    }

    func fields(at index: RowIndex) -> [Field] { [] }
    func record(at index: RowIndex) -> Record? { nil }

    func fetch(_ range: Range<RowIndex>, completion: @escaping @Sendable (Result<[Row], any Error>) -> Void)
        -> Subscription
    {
        RowThreads.start(completion) { [self] checkpoint in
            let reading = shelf.listReading(checkpoint: checkpoint)
            return try range.map { try row(at: $0, for: reading) }
        }
    }

    func fetchFields(
        _ wanted: WantedFields, at index: RowIndex, completion: @escaping @Sendable (Result<[Field], any Error>) -> Void
    ) -> Subscription {
        fields.fetchFields(wanted, at: index, completion: completion)
    }

    func texts(of columns: [Column], in rows: Range<RowIndex>, checkpoint: Checkpoint) throws -> FieldBlock {
        try fields.texts(of: columns, in: rows, checkpoint: checkpoint)
    }

    func picture(at address: String, ofRow index: RowIndex) -> PictureRef { place.locate(value: address) }

    func search(for query: Query, from first: RowIndex, checkpoint: Checkpoint) throws -> [UInt32] {
        guard !query.isEmpty else { return Array(UInt32(first)..<UInt32(count)) }
        var found: [UInt32] = []
        var start = first
        try lending(checkpoint) { checkpoint in
            let reading = shelf.listReading(checkpoint: checkpoint)
            try forEachBatch(in: first..<count, for: reading, despiteDamage: true) { batch in
                let inBatch = try RowTable(batch).search(for: query, from: 0, checkpoint: reading.checkpoint)
                found += inBatch.map { $0 + UInt32(start) }
                start += batch.count
            }
        }
        return found
    }

    private func row(at index: RowIndex, for reading: Reading) throws -> Row {
        try reading.checkpoint()
        if case .here(let row) = slot(at: index) { return row }
        var table = RowTable()
        do {
            try forEachBatch(in: nextBlock(from: index), for: reading, despiteDamage: list.holdsPictures) {
                table.append($0)
            }
        } catch is Failure where table.count > 0 {
            // The fault is a later row's to tell.
        }
        guard table.count > 0 else { throw Failure("row \(index + 1) is not in the list") }
        blocks.keep(RowBlocks.Block(file: id, firstRow: index, table: table))
        return table[0]
    }

    private func nextBlock(from index: RowIndex) -> Range<RowIndex> {
        let bytesInRow = list.columns(near: index).reduce(1) {
            $0 + min(list.file.bytesPerRow(of: $1, near: index), Self.blockBytes)
        }
        let cheapCount = min(Self.blockBytes / bytesInRow, Self.largestFirstBlock)
        let countBefore = blocks.block(holding: index - max(1, cheapCount), of: id)?.rows.count ?? 0
        let count = (2 * countBefore).clamped(to: cheapCount...cheapCount * Self.mostGrowth)
        let restOfGroup = index..<list.file.rows(ofGroup: list.file.group(of: index)).upperBound
        return restOfGroup.prefix(max(1, count))
    }

    private func forEachBatch(
        in range: Range<RowIndex>, for reading: Reading, despiteDamage: Bool, take: @escaping (RowBatch) throws -> Void
    ) throws {
        let sink = RowSink(options: ListOptions()) { event in
            if case .rows(let batch) = event { try take(batch) }
        }
        try sink.move(to: place)
        let ending = Result {
            try list.add(range, to: sink, for: reading) { damage, _ in
                if !despiteDamage { throw damage }
            }
        }
        try sink.flush()
        try ending.get()
    }
}
