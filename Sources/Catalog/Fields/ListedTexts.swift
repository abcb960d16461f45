import Support

/// The list's own fields for some of its rows. They are read in the list's order, whatever order they are wanted in.
package struct ListedTexts {
    private let columns: [Column]
    private var blocks: [FieldBlock] = []

    /// It may wait for them.
    package init(of fields: [FieldRef], at indices: [RowIndex], in source: any RowSource) throws {
        columns = fields.listedColumns
        guard !columns.isEmpty else { return }

        let rows = indices.sorted()
        var next = 0
        while next < rows.count {
            // A run ends at a long gap, so that a few rows of a large file cost little.
            var last = next
            while last + 1 < rows.count, last - next < FieldBlock.usualRowCount,
                rows[last + 1] - rows[last] < FieldBlock.usualRowCount
            {
                last += 1
            }
            let block = try source.texts(of: columns, in: rows[next]..<rows[last] + 1) {}
            blocks.append(block)
            next = rows.partitionPoint { $0 >= block.rows.upperBound }
        }
    }

    /// For one of the fields, and one of the rows, that it was made with.
    package func text(of column: Column, at index: RowIndex) -> String? {
        guard let field = columns.firstIndex(of: column) else { return nil }
        return blocks[blocks.partitionPoint { $0.rows.upperBound > index }].text(ofField: field, at: index)
    }
}
