import Bytes
import Foundation
import Packing
import Support

/// The pages of one column for one group of rows, and where those that have been found begin.
final class ChunkPages: Sendable {
    struct Start: Equatable {
        let offset: Int
        /// How many of the group's rows begin before it.
        let firstRow: Int
    }

    private struct Table {
        var starts: [Start]
        var hasReadIndex: Bool = false
    }

    /// A chunk this small is fetched in one piece.
    private static let smallChunk: Int = 65_536
    /// Enough for a header and a screenful of text.
    private static let firstBytes: Int = 16_384
    /// Rows this close above a row are likely to be in view with it.
    private static let nearRows: Int = 6
    /// Receiving this much takes about as long as a round trip, so smaller pages are not worth hopping over.
    private static let hopSize: Int = 256_000
    private static let largestIndex: Int = 16_000_000

    let file: any SeekableFile
    private let facts: ChunkFacts
    private let rowCount: Int
    private let fileID: UUID
    private let cache: PageCache
    private let table: Locked<Table>

    init(_ facts: ChunkFacts, rowCount: Int, in file: any SeekableFile, id: UUID, cache: PageCache) throws {
        if facts.isEncrypted { throw ParquetFooter.encrypted }
        if facts.isInOtherFile { throw Failure("it only describes other Parquet files; name those") }
        self.facts = facts
        self.rowCount = rowCount
        self.file = file
        self.cache = cache
        fileID = id
        table = Locked(Table(starts: [Start(offset: facts.range.lowerBound, firstRow: 0)]))
    }

    var end: Int { facts.range.upperBound }

    /// What a reader of these rows will need first, and can ask for all at once.
    static func firstRanges(of facts: ChunkFacts, forRow row: Int) -> [Range<Int>] {
        guard facts.range.count > smallChunk else { return [facts.range] }
        // The page that says which entry of a dictionary a row has lies after that dictionary.
        let data = (facts.dataOffset..<Int.max).prefix(firstBytes).clamped(to: facts.range)
        return [facts.range.prefix(firstBytes), data] + (row > 0 ? [facts.indexRange.prefix(smallChunk)] : [])
    }

    func page(at offset: Int, for reading: Reading) throws -> Page {
        let key = PageCache.Key(file: fileID, offset: offset)
        if let page = cache.page(for: key) { return page }
        return cache.keep(try Page(header(at: offset, for: reading), codec: facts.codec), for: key)
    }

    /// For a page that has been read to its end. A long read would otherwise push all else out of the cache.
    func release(_ page: Page) {
        cache.remove(PageCache.Key(file: fileID, offset: page.header.offset))
    }

    func dictionary(for reading: Reading) throws -> Page {
        let page = try page(at: facts.range.lowerBound, for: reading)
        guard page.header.kind == .dictionary else { throw Damage() }
        return page
    }

    /// The page in which the first of the rows begins. Without an index, it hops there from header to header.
    /// `countRows` is for a page whose header does not say how many begin in it.
    func find(
        _ rows: Range<Int>, through readAhead: inout ReadAhead, for reading: Reading,
        countRows: (PageHeader, _ offset: Int) throws -> Int
    ) throws -> Start {
        let row = rows.lowerBound
        if row > 0 { try readIndex(for: reading) }
        var start = table.withLock { $0.starts[$0.starts.partitionPoint { $0.firstRow > row } - 1] }
        while true {
            try reading.checkpoint()
            if row - start.firstRow <= Self.nearRows, !hasDictionary {
                readAhead.expect(likelyRange(from: start, toRow: rows.upperBound), for: reading)
            }
            let header = try header(at: start.offset, for: reading)
            let count = header.holdsRows ? try countRows(header, start.offset) : 0
            let next = Start(offset: header.body.upperBound, firstRow: start.firstRow + count)
            try remember(next)
            if row < next.firstRow { return start }
            if header.holdsRows, header.body.count < Self.hopSize / 4 {
                readAhead.expect((next.offset..<end).prefix(Self.hopSize), for: reading)
            }
            start = next
        }
    }

    /// By the average row.
    func likelyRange(from start: Start, toRow endRow: Int) -> Range<Int> {
        let rest = start.offset..<end
        let share = Double(endRow - start.firstRow) / Double(max(1, rowCount - start.firstRow))
        return rest.prefix(Int(share.clamped(to: 0...1) * Double(rest.count)) + PageHeader.usualSize)
    }

    private var hasDictionary: Bool { facts.range.lowerBound < facts.dataOffset }

    private func header(at offset: Int, for reading: Reading) throws -> PageHeader {
        if let page = cache.page(for: PageCache.Key(file: fileID, offset: offset)) { return page.header }
        guard facts.range.contains(offset) else { throw Damage() }
        return try PageHeader(startOf: offset..<end, in: file, for: reading)
    }

    /// The index and the pages have to agree, or a row could be given another's values.
    private func remember(_ start: Start) throws {
        try table.withLock { table in
            let place = table.starts.partitionPoint { $0.offset >= start.offset }
            if place == table.starts.count {
                guard start.offset < end ? start.firstRow <= rowCount : start.firstRow == rowCount else {
                    throw Damage()
                }
                table.starts.append(start)
            } else if table.starts[place].offset == start.offset, table.starts[place] != start {
                throw Damage()
            }
        }
    }

    private func readIndex(for reading: Reading) throws {
        let range = facts.indexRange
        guard !range.isEmpty, range.count <= Self.largestIndex, !table.withLock(\.hasReadIndex) else { return }
        let bytes = try file.read(range, for: reading)
        // The pages can be found without it.
        let starts = (try? bytes.withUnsafeBytes(Self.starts)) ?? []
        let isInOrder = zip(starts, starts.dropFirst()).allSatisfy {
            $0.offset < $1.offset && $0.firstRow < $1.firstRow
        }
        let isSound = isInOrder && starts.first?.firstRow == 0 && starts.allSatisfy { facts.range.contains($0.offset) }
        table.withLock { table in
            if isSound { table.starts = starts }
            table.hasReadIndex = true
        }
    }

    private static func starts(inIndex bytes: RawBytes) throws -> [Start] {
        var reader = ThriftReader(bytes)
        var starts: [Start] = []
        try reader.forEachField { reader, id in
            guard id == 1 else { return try reader.skip() }
            starts = try reader.list { location in
                var numbers: [Int: Int] = [:]
                try location.forEachField { field, id in numbers[id] = try field.count() }
                guard let offset = numbers[1], let firstRow = numbers[3] else { throw Damage() }
                return Start(offset: offset, firstRow: firstRow)
            }
        }
        return starts
    }
}
