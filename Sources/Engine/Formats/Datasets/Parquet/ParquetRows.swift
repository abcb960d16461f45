import Bytes
import Catalog
import Containers
import Foundation
import Platform
import Support

/// The rows of a Parquet file, which are read only as they are asked for.
final class ParquetRows: RowSource {
    /// A row is read together with those after it, as far as they are this cheap.
    private static let blockBytes: Int = 16_000
    private static let largestFirstBlock: Int = 256
    /// Blocks that follow each other double up to this many times the first, so that going through all is quick.
    private static let mostGrowth: Int = 64
    /// Of one list: more than any screen has room for.
    private static let mostEntriesShown: Int = 16
    private static let mostColumnsShown: Int = 64
    /// Rows and fields wait for the network, and must not wait for each other.
    private static let threads: WorkerThreads = WorkerThreads(name: "rows", limit: 4)

    let isReadOnDemand: Bool = true
    private let list: ParquetList
    private let place: ListPlace
    private let shelf: Shelf
    private let blocks: RowBlocks
    private let id: UUID = UUID()

    init(_ list: ParquetList, place: ListPlace, shelf: Shelf, blocks: RowBlocks) {
        self.list = list
        self.place = place
        self.shelf = shelf
        self.blocks = blocks
    }

    var count: Int { list.file.rowCount }

    var columns: [Column] {
        list.file.columns.map { Column(name: $0.name, kind: list.features.hasClasses($0) ? .text : $0.kind) }
    }

    func slot(at index: RowIndex) -> RowSlot {
        guard let block = blocks.block(holding: index, of: id) else { return .notHereYet }
        return .here(block.table[index - block.firstRow])
    }

    func fields(at index: RowIndex) -> [Field] { [] }
    func record(at index: RowIndex) -> Record? { nil }

    func fetch(_ range: Range<RowIndex>, completion: @escaping @Sendable (Result<[Row], any Error>) -> Void)
        -> Subscription
    {
        start(completion) { [self] reading in try range.map { try row(at: $0, for: reading) } }
    }

    func fetchFields(at index: RowIndex, completion: @escaping @Sendable (Result<[Field], any Error>) -> Void)
        -> Subscription
    {
        start(completion) { [self] reading in try fields(at: index, for: reading) }
    }

    func search(for query: Query, from first: RowIndex, checkpoint: Checkpoint) throws -> [UInt32] {
        guard !query.isEmpty else { return Array(UInt32(first)..<UInt32(count)) }
        var found: [UInt32] = []
        var start = first
        try withoutActuallyEscaping(checkpoint) { checkpoint in
            // The reading may be kept for longer than this call lasts.
            let lent = Locked<Checkpoint>(checkpoint)
            defer { lent.withLock { $0 = {} } }
            let reading = shelf.listReading { try lent.withLock { try $0() } }
            try forEachBatch(in: first..<count, for: reading, despiteDamage: true) { batch in
                let inBatch = try RowTable(batch).search(for: query, from: 0, checkpoint: reading.checkpoint)
                found += inBatch.map { $0 + UInt32(start) }
                start += batch.count
            }
        }
        return found
    }

    /// A cancel sets a flag, and the work throws at its next checkpoint.
    private func start<Value>(
        _ completion: @escaping @Sendable (Result<Value, any Error>) -> Void,
        work: @escaping @Sendable (Reading) throws -> Value
    ) -> Subscription {
        let isCancelled = Locked(false)
        let reading = shelf.listReading { if isCancelled.current { throw CancellationError() } }
        Self.threads.run { completion(Result { try work(reading) }) }
        return Subscription { isCancelled.withLock { $0 = true } }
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

    private func fields(at index: RowIndex, for reading: Reading) throws -> [Field] {
        let file = list.file
        let shown = file.columns.prefix(Self.mostColumnsShown).filter { column in
            let isLight = file.bytesPerRow(of: column, near: index) <= ParquetSample.mostBytesInLightRow
            return !list.isPicture(column) && (isLight || (column.isText && !file.isDear))
        }
        let claims = file.prefetch(shown, rows: index..<index + 1, for: reading)
        defer { withExtendedLifetime(claims) {} }
        return try shown.flatMap { column in
            do {
                return try fields(of: column, at: index, for: reading)
            } catch let error where !(error is CancellationError) {
                return [Field(name: column.name, value: "(\(error))")]
            }
        }
    }

    private func fields(of column: ParquetColumn, at index: RowIndex, for reading: Reading) throws -> [Field] {
        try reading.checkpoint()
        let cursor = ColumnCursor(column, of: list.file, rows: index..<index + 1, limit: .text, for: reading)
        let spell = list.features.spelling(of: column)
        var fields: [Field] = []
        try cursor.nextRow()
        repeat {
            guard let value = try cursor.takeValue() else { continue }
            fields.append(Field(name: column.fieldName(elements: cursor.elements), value: spell(value)))
        } while try fields.count <= Self.mostEntriesShown && cursor.nextEntry()
        // Texts get a line each, and numbers share one.
        let isCut = fields.count > Self.mostEntriesShown
        guard isCut || (fields.count > 1 && !column.isText) else { return fields }
        let values = fields.prefix(Self.mostEntriesShown).map(\.value) + (isCut ? ["…"] : [])
        return [Field(name: column.name, value: values.joined(separator: ", "))]
    }
}
