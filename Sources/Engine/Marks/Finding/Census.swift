import Catalog
import Platform

/// What a mark on each row would say, from the top of the list down. Twins can be numbered only in that order.
struct Census {
    /// Some hundredths of a second's work.
    static let rowsInStep: Int = 50_000

    /// At the worst moment, when the tables double.
    private static let bytesToGrowPerRow: Int = 100

    private var fingerprints: [Fingerprint] = []
    private var details: [Mark.Details] = []
    /// By the hash of a fingerprint, which takes half the room.
    private var twinCounts: [Int: UInt32] = [:]

    /// How many rows have been counted.
    var count: Int { fingerprints.count }

    subscript(row: RowIndex) -> Mark {
        Mark(index: row, fingerprint: fingerprints[row], details: details[row])
    }

    /// Among the rows counted so far.
    func hasTwins(_ row: RowIndex) -> Bool {
        twinCounts[fingerprints[row].hashValue, default: 0] > 1
    }

    /// Spares the copying that growing step by step would take.
    mutating func makeRoom(for rowCount: Int) {
        fingerprints.reserveCapacity(rowCount)
        details.reserveCapacity(rowCount)
        twinCounts.reserveCapacity(rowCount)
    }

    mutating func takeStep(in table: any RowSource) throws {
        let rows = count..<min(table.count, count + Self.rowsInStep)
        try MemoryCap.require(rows.upperBound * Self.bytesToGrowPerRow, to: "compare the marks with the list")
        fingerprints += try rows.map { try RowTexts.with($0, in: table, Fingerprint.init) }
        // Look-ups in a large table are quicker one after another, as the waits for memory then overlap.
        var twinNumbers: [UInt32] = []
        for row in rows {
            twinNumbers.append(Self.countOneMore(&twinCounts[fingerprints[row].hashValue, default: 0]))
        }
        for (row, twinNumber) in zip(rows, twinNumbers) {
            details.append(Mark.Details(twinNumber: twinNumber, checksum: table.checksum(at: row)))
        }
    }

    private static func countOneMore(_ count: inout UInt32) -> UInt32 {
        count &+= 1
        return count
    }
}
