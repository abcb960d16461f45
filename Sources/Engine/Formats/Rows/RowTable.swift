import Catalog

/// Every row read so far, in the document's order. Rows are only ever appended, so an index always means one row.
package struct RowTable: Sendable {
    private(set) var batches: [RowBatch] = []
    /// The index of each batch's first row.
    private(set) var starts: [Int] = []
    package private(set) var count: Int = 0

    package init() {}

    package mutating func append(_ batch: RowBatch) {
        batches.append(batch)
        starts.append(count)
        count += batch.count
    }

    package subscript(index: Int) -> Row {
        let (batch, offset) = locate(index)
        return batch[offset]
    }

    /// The batch that holds a row, by binary search, and the row's place in it.
    func locate(_ index: Int) -> (batch: RowBatch, offset: Int) {
        var low = 0
        var high = batches.count - 1
        while low < high {
            let middle = (low + high + 1) / 2
            if starts[middle] <= index {
                low = middle
            } else {
                high = middle - 1
            }
        }
        return (batches[low], index - starts[low])
    }
}
