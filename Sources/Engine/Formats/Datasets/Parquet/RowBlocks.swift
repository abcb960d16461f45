import Catalog
import Foundation
import Support

/// The rows of Parquet files that were used last, in the blocks that they were read in.
final class RowBlocks: Sendable {
    struct Block {
        let file: UUID
        let firstRow: RowIndex
        let table: RowTable

        var rows: Range<RowIndex> { firstRow..<firstRow + table.count }
        fileprivate var cost: Int { table.batches.reduce(RowBlocks.leastCost) { $0 + $1.memoryCost } }
    }

    private static let budget: Int = 24_000_000
    /// It keeps the number of blocks small enough to look through.
    private static let leastCost: Int = 32_000

    /// The least recently used first.
    private let blocks: Locked<[Block]> = Locked([])

    func block(holding row: RowIndex, of file: UUID) -> Block? {
        blocks.withLock { blocks in
            guard let place = blocks.lastIndex(where: { $0.rows.contains(row) && $0.file == file }) else { return nil }
            blocks.append(blocks.remove(at: place))
            return blocks.last
        }
    }

    func keep(_ block: Block) {
        blocks.withLock { blocks in
            var cost = blocks.reduce(block.cost) { $0 + $1.cost }
            while cost > Self.budget, !blocks.isEmpty { cost -= blocks.removeFirst().cost }
            blocks.append(block)
        }
    }
}
