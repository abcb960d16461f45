import Bytes
import CZlib
import Catalog
import Foundation
import Packing
import Support

/// A Parquet file whose footer has been read. Its rows come in groups, each group has a chunk for each column, and a
/// chunk is a series of pages.
package final class ParquetFile: Sendable {
    /// Writers leave a little between one chunk and the next, which is not worth a request of its own to avoid.
    private static let smallGap: Int = 256
    /// How many groups ahead a long read sends for its small chunks.
    private static let groupsAhead: Int = 8
    /// Of the file's start. Rows that are only reordered may leave the footer as it was.
    private static let bytesInEdition: Int = 16_000

    package let columns: [ParquetColumn]
    package let metadata: [String: String]
    /// The same for any copy of the file, and another once it has been written with other rows.
    package let edition: String
    let memoryCost: Int
    let streak: Locked<Streak> = Locked(Streak())
    let cache: PageCache
    private let file: any SeekableFile
    private let groups: [ParquetFooter.RowGroup]
    /// The first row of each group, and last the number of rows.
    private let groupStarts: [Int]
    private let id: UUID = UUID()
    /// By group and column.
    private let chunks: Locked<[[Int]: ChunkPages]> = Locked([:])

    init(_ file: any SeekableFile, pages: PageCache, for reading: Reading) throws {
        let footer = try ParquetFooter(of: file, for: reading)
        do {
            let columns = try ParquetColumn.all(in: footer.schema)
            guard footer.groups.allSatisfy({ $0.chunks.count == columns.count }) else { throw Damage() }
            self.columns = columns
        } catch is Damage {
            throw Failure("the Parquet file's schema is damaged")
        }
        let start = try file.read(0..<Self.bytesInEdition, for: reading)
        edition = String(crc32_z(footer.checksum, start, start.count), radix: 16)
        self.file = file
        cache = pages
        metadata = footer.metadata
        groups = footer.groups.filter { $0.rowCount > 0 }
        groupStarts = groups.reduce(into: [0]) { starts, group in
            starts.append(starts[starts.count - 1] + group.rowCount)
        }
        memoryCost = 2 * footer.size
    }

    package var rowCount: Int { groupStarts[groups.count] }
    package var isDear: Bool { file.isDear }
    var scratchSize: Int { file.scratchSize }

    package func group(of row: Int) -> Int { groupStarts.partitionPoint { $0 > row } - 1 }
    package func rows(ofGroup group: Int) -> Range<Int> { groupStarts[group]..<groupStarts[group + 1] }

    /// On average, unpacked, in the group of this row.
    package func bytesPerRow(of column: ParquetColumn, near row: Int) -> Int {
        let group = groups[group(of: row)]
        return group.chunks[column.number].unpackedSize / group.rowCount
    }

    /// In the group of this row. The footer mostly says, which spares reading the column to find out.
    package func mayHaveNulls(in column: ParquetColumn, near row: Int) -> Bool {
        column.definedLevel > 0 && groups[group(of: row)].chunks[column.number].nullCount != 0
    }

    /// As far as the footer says.
    package func hasOnlyNulls(in column: ParquetColumn) -> Bool {
        groups.allSatisfy { group in
            let chunk = group.chunks[column.number]
            return chunk.nullCount != nil && chunk.nullCount == chunk.entryCount
        }
    }

    /// Sends for what the cursors of these columns will need first, so that they do not each wait for a round trip.
    package func prefetch(_ wanted: [ParquetColumn], rows: Range<Int>, for reading: Reading) -> [Claim] {
        guard isDear, let lastRow = rows.last else { return [] }
        var ranges: [Range<Int>] = []
        for number in (group(of: rows.lowerBound)...group(of: lastRow)).prefix(Self.groupsAhead) {
            let row = max(0, rows.lowerBound - groupStarts[number])
            ranges += wanted.flatMap { ChunkPages.firstRanges(of: groups[number].chunks[$0.number], forRow: row) }
        }
        var joined: [Range<Int>] = []
        for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) where !range.isEmpty {
            if let last = joined.last, range.lowerBound <= last.upperBound + Self.smallGap,
                last.count < ReadAhead.widest
            {
                joined[joined.count - 1] = last.lowerBound..<max(last.upperBound, range.upperBound)
            } else {
                joined.append(range)
            }
        }
        return joined.compactMap { file.claim($0, for: reading) }
    }

    func pages(of column: ParquetColumn, inGroup number: Int) throws -> ChunkPages {
        try chunks.withLock { chunks in
            if let known = chunks[[number, column.number]] { return known }
            let group = groups[number]
            let made = try ChunkPages(
                group.chunks[column.number], rowCount: group.rowCount, in: file, id: id, cache: cache)
            chunks[[number, column.number]] = made
            return made
        }
    }
}
