import Support

/// A list or a stretch of one, with all that it takes to give any field of its rows.
package struct NumberedRows: Sendable {
    package let source: any RowSource
    /// The index that the source's first row has in the whole list.
    package let firstIndex: RowIndex
    /// By the indices of the whole list.
    package let marks: MarkSet

    package init(_ source: any RowSource, firstIndex: RowIndex = 0, marks: MarkSet = MarkSet()) {
        self.source = source
        self.firstIndex = firstIndex
        self.marks = marks
    }

    /// For as many of these rows of the source as it likes to give at once. It may wait for them.
    package func block(of fields: [FieldRef], in rows: Range<RowIndex>, checkpoint: Checkpoint) throws -> FieldBlock {
        let columns = fields.listedColumns
        var block = FieldBlock(rows: rows.prefix(FieldBlock.usualRowCount), fieldCount: 0)
        if !columns.isEmpty { block = try source.texts(of: columns, in: rows, checkpoint: checkpoint) }
        for (place, field) in fields.enumerated() {
            guard case .own(let own) = field else { continue }
            block.texts.insert(try texts(of: own, in: block.rows, checkpoint: checkpoint), at: place)
        }
        return block
    }

    /// `row` is called only for a field that needs it.
    package func text(of own: FieldRef.Own, at index: RowIndex, row: () throws -> Row?) rethrows -> String? {
        switch own {
        case .name: try row()?.name
        case .url: try row()?.address
        case .index: String(firstIndex + index + 1)
        case .mark: marks.text(of: firstIndex + index)
        case .record: source.record(at: index)?.line.withUnsafeBytes(\.trimmed.text)
        }
    }

    private func texts(of own: FieldRef.Own, in rows: Range<RowIndex>, checkpoint: Checkpoint) throws -> FieldTexts {
        let texts = FieldTexts()
        let needsRows = own == .name || own == .url
        let fetched = needsRows && source.isReadOnDemand ? try source.waitForRows(rows, checkpoint: checkpoint) : []
        func row(at index: RowIndex) throws -> Row {
            try fetched.isEmpty ? source.waitForRow(at: index) : fetched[index - rows.lowerBound]
        }
        for index in rows {
            let countBefore = texts.count
            if needsRows {
                source.showPlainTexts(at: index) { address, name in texts.append(own == .url ? address : name) }
            }
            let tookShortCut = texts.count > countBefore
            if !tookShortCut { texts.append(text: try text(of: own, at: index) { try row(at: index) }) }
        }
        return texts
    }
}
