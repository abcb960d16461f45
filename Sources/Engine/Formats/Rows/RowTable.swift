import Catalog
import Support

/// Every row read so far, in the document's order. Rows are only ever appended, so an index always means one row.
package struct RowTable: Sendable {
    private(set) var batches: [RowBatch] = []
    /// The index of each batch's first row.
    private(set) var starts: [Int] = []
    package private(set) var count: Int = 0
    package private(set) var fieldTiming: FieldTiming = []

    package init() {}

    package init(_ batch: RowBatch) {
        append(batch)
    }

    package mutating func append(_ batch: RowBatch) {
        batches.append(batch)
        starts.append(count)
        count += batch.count
        if batch.annotations != nil { fieldTiming.insert(.atTheEnd) }
        switch batch.shape {
        case .parquet: fieldTiming.insert(.onDemand)
        case .json, .jsonLines, .markup, .companions: fieldTiming.insert(.unannounced)
        case .noRecords, .lines, .table, .arrays: break
        }
    }

    package subscript(index: Int) -> Row {
        let (batch, offset) = locate(index)
        return batch[offset]
    }

    /// The batch that holds a row, and the row's place in it.
    func locate(_ index: Int) -> (batch: RowBatch, offset: Int) {
        let number = starts.partitionPoint { $0 > index } - 1
        return (batches[number], index - starts[number])
    }
}
