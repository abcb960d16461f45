import Support

/// The texts of some fields, for a run of rows.
package struct FieldBlock {
    /// Few enough to take a moment, in a source that has no better measure.
    package static let usualRowCount: Int = 4096

    package var rows: Range<RowIndex>
    /// One for each field that was asked for.
    package var texts: [FieldTexts]

    package init(rows: Range<RowIndex>, fieldCount: Int) {
        self.rows = rows
        texts = (0..<fieldCount).map { _ in FieldTexts() }
    }

    /// Nil where the row has no value.
    package func text(ofField field: Int, at row: RowIndex) -> String? {
        texts[field][row - rows.lowerBound]?.text
    }

    /// For a source that is a part of a longer one.
    package func moved(by offset: Int) -> FieldBlock {
        var block = self
        block.rows = rows.lowerBound + offset..<rows.upperBound + offset
        return block
    }
}

/// One field's texts in one buffer, so that a million values cost no million strings. It is for one thread.
package final class FieldTexts {
    private let buffer: ByteBuffer = ByteBuffer()
    @exclusivity(unchecked) private var ends: [Int] = [0]
    @exclusivity(unchecked) private var missing: RowSet = RowSet()

    package var count: Int { ends.count - 1 }

    /// Nil is for a row that has no value.
    package func append(_ text: RawBytes?) {
        if let text { buffer.append(text) } else { missing.insert(count) }
        ends.append(buffer.count)
    }

    package func append(text: String?) {
        guard let text else { return append(nil) }
        text.withRawBytes(append)
    }

    /// Valid until the next is appended.
    package subscript(offset: Int) -> RawBytes? {
        missing.contains(offset) ? nil : buffer.bytes.part(ends[offset]..<ends[offset + 1])
    }
}
