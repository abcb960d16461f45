import Support

/// A list of pictures, wherever its rows are. An index always means the same row.
///
/// A list that is still being read is a series of sources, each with more rows than the one before.
package protocol RowSource: Sendable {
    var count: Int { get }
    /// Whether rows are read as they are asked for, so that going through all of them is dear.
    var isReadOnDemand: Bool { get }
    var fieldTiming: FieldTiming { get }

    /// Never waits, so the screen's thread may call it.
    func slot(at index: RowIndex) -> RowSlot

    /// Gets rows that may not be here yet. `completion` is called exactly once, on any thread.
    func fetch(
        _ range: Range<RowIndex>, completion: @escaping @Sendable (Result<[Row], any Error>) -> Void
    ) -> Subscription

    /// The fields that so many of the first rows have, unless the file itself says. It never waits, but takes a while.
    func columns(inFirst rowCount: Int) -> [Column]

    /// Those values of a row that are at hand. Never waits.
    func fields(at index: RowIndex) -> [Field]
    /// Gets those that may not be. `completion` is called as that of `fetch` is.
    func fetchFields(
        _ wanted: WantedFields, at index: RowIndex, completion: @escaping @Sendable (Result<[Field], any Error>) -> Void
    ) -> Subscription
    /// The same in bulk: for the first of these rows, and as many after it as are handy. It may wait for them.
    func texts(of columns: [Column], in rows: Range<RowIndex>, checkpoint: Checkpoint) throws -> FieldBlock

    /// The picture that a value of this row would be, taken as an address.
    func picture(at address: String, ofRow index: RowIndex) -> PictureRef

    /// The row as the list wrote it. Nil unless the list is one of lines.
    func record(at index: RowIndex) -> Record?

    /// Tells rows apart that differ only in their other fields. The same in every run, and 0 where there are none.
    func checksum(at index: RowIndex) -> UInt32

    /// A short cut to a row's address and name, where they are printable ASCII and lie in the list as they are.
    /// `body` is not called for any other row, nor for a local file.
    func showPlainTexts(at index: RowIndex, to body: (_ address: RawBytes, _ name: RawBytes) -> Void)

    /// The matching rows from an index on. Unless a source has a quicker way, every row is fetched and looked at.
    func search(for query: Query, from first: RowIndex, checkpoint: Checkpoint) throws -> [UInt32]
}

/// A row's place in a list, and whether the row is there to be had.
package enum RowSlot: Equatable, Sendable {
    case here(Row)
    case notHereYet
}

/// In what ways a list's fields may come later than its first rows.
package struct FieldTiming: OptionSet, Sendable {
    /// They are read as they are asked for, which may wait for the network.
    package static let onDemand: FieldTiming = FieldTiming(rawValue: 1)
    /// Rows may get more of them until the list has ended, as from COCO's annotations.
    package static let atTheEnd: FieldTiming = FieldTiming(rawValue: 2)
    /// No header names them, so any record may bring a new one.
    package static let unannounced: FieldTiming = FieldTiming(rawValue: 4)

    package let rawValue: UInt8

    package init(rawValue: UInt8) {
        self.rawValue = rawValue
    }
}

/// A line of a list, byte for byte.
package struct Record: Sendable {
    /// What the list had above its first row.
    package let header: [UInt8]
    package let line: ArraySlice<UInt8>

    package init(header: [UInt8], line: ArraySlice<UInt8>) {
        self.header = header
        self.line = line
    }
}

extension RowSource {
    package var isReadOnDemand: Bool { false }
    package var fieldTiming: FieldTiming { [] }

    package func columns(inFirst rowCount: Int) -> [Column] {
        var survey = ColumnSurvey()
        for index in 0..<min(count, rowCount) {
            for field in fields(at: index) { survey.add(field) }
        }
        return survey.columns
    }

    package func fetchFields(
        _ wanted: WantedFields, at index: RowIndex, completion: @escaping @Sendable (Result<[Field], any Error>) -> Void
    ) -> Subscription {
        completion(.success(fields(at: index).picking(wanted)))
        return Subscription {}
    }

    package func texts(of columns: [Column], in rows: Range<RowIndex>, checkpoint: Checkpoint) throws -> FieldBlock {
        try textsOneByOne(of: columns, in: rows, checkpoint: checkpoint)
    }

    /// The slow way, through every field of each record. An empty value counts as none.
    package func textsOneByOne(of columns: [Column], in rows: Range<RowIndex>, checkpoint: Checkpoint) throws
        -> FieldBlock
    {
        let block = FieldBlock(rows: rows.prefix(FieldBlock.usualRowCount), fieldCount: columns.count)
        for index in block.rows {
            try checkpoint()
            let all = fields(at: index)
            for (column, texts) in zip(columns, block.texts) {
                let value = all.value(of: column)
                texts.append(text: value == "" ? nil : value)
            }
        }
        return block
    }

    package func picture(at address: String, ofRow index: RowIndex) -> PictureRef { .web(address) }

    package func checksum(at index: RowIndex) -> UInt32 { 0 }

    package func showPlainTexts(at index: RowIndex, to body: (RawBytes, RawBytes) -> Void) {}
}
