import Catalog
import Platform
import Support

package enum ListEvent: Sendable {
    case rows(RowBatch)
    /// Something the user should know, such as which fields were chosen.
    case notice(String)
    /// Rows that are read only as they are asked for.
    case rowsOnDemand(any RowSource)
    /// A part of the list is broken, and the reading goes on after it.
    case fault(Failure)
    /// Reading on is dear, so whoever takes this may wait until more rows are wanted.
    case pause
}

/// Collects the rows that a reader finds, and passes them on in batches.
final class RowSink {
    /// A few thousand rows: few batches for a long list, and each is searched in a moment.
    private static let batchBytes: Int = 512 * 1024
    private static let deliveryThread: WorkerThreads = WorkerThreads(name: "delivery", limit: 1, isUrgent: true)

    let options: ListOptions
    private(set) var place: ListPlace = .currentFolder
    /// Set before the first row.
    var shape: RecordShape = .noRecords
    /// Likewise.
    var annotations: Annotations?
    /// Likewise; see `Row.edition`.
    var edition: String?
    /// What came before the list's text, and goes before any of it that is printed again.
    var byteOrderMark: [UInt8] = []
    /// Whether the list's lines ended in carriage returns, as any that are printed again must.
    var hadCarriageReturns: Bool = false
    private(set) var count: Int = 0
    /// Each shard of a dataset would give the same ones.
    private var notices: Set<String> = []
    private var oddities: Oddities = Oddities()
    private var deliver: (ListEvent) throws -> Void
    private let buffer: ByteBuffer = ByteBuffer()
    private var entries: [RowBatch.Entry] = []

    init(options: ListOptions, deliver: @escaping (ListEvent) throws -> Void) {
        self.options = options
        self.deliver = deliver
    }

    /// The relative entries of the rows from here on start from this place.
    func move(to place: ListPlace) throws {
        try flush()
        self.place = place
    }

    /// The same for the place of a list itself, which `--base` overrides.
    func move(toListIn place: ListPlace) throws {
        try move(to: options.base.map(place.replaced) ?? place)
    }

    /// The rows from here on are another file's.
    func begin(_ shape: RecordShape, annotations: Annotations? = nil) throws {
        try flush()
        self.shape = shape
        self.annotations = annotations
        edition = nil
        byteOrderMark = []
        hadCarriageReturns = false
    }

    func add(onDemand rows: any RowSource) throws {
        try flush()
        try deliver(.rowsOnDemand(rows))
        count += rows.count
    }

    /// Passes each batch on from another thread, while `read` makes the next.
    func deliverMeanwhile(_ read: () throws -> Void) throws {
        let direct = deliver
        let handover = Handover(on: Self.deliveryThread)
        deliver = { event in try handover.run { try direct(event) } }
        let ending = Result(catching: read)
        deliver = direct
        try handover.finish()
        try ending.get()
    }

    func offerPause() throws {
        try flush()
        try deliver(.pause)
    }

    func fault(_ failure: Failure) throws {
        try flush()
        try deliver(.fault(failure))
    }

    /// `record` is the row as the list wrote it. A field that lies inside it is not stored twice.
    func add(record: RawBytes, name: RawBytes, address: RawBytes, thumbnail: RawBytes = .empty) throws {
        guard record.count <= Limits.recordBytes else { throw Limits.recordTooLarge.about("row \(count + 1)") }
        var address = address
        var thumbnail = thumbnail
        if address.isEmpty {
            noteAboutNextRow(thumbnail.isEmpty ? .noAddress : .onlyThumbnail)
            swap(&address, &thumbnail)
        }

        let stored = store(record)
        let entry = RowBatch.Entry(
            record: stored,
            name: extent(of: name, in: record, storedAt: stored),
            address: extent(of: address, in: record, storedAt: stored),
            thumbnail: extent(of: thumbnail, in: record, storedAt: stored))
        entries.append(entry)
        count += 1
        // Each row counts as a byte more, so that empty ones fill a batch too.
        if buffer.count + entries.count >= Self.batchBytes { try flush() }
    }

    /// For the formats that have made strings already.
    func add(name: String, address: String, thumbnail: String = "", record: [UInt8] = []) throws {
        try record.withUnsafeBytes { record in
            try name.withRawBytes { name in
                try address.withRawBytes { address in
                    try thumbnail.withRawBytes { thumbnail in
                        try add(record: record, name: name.trimmed, address: address, thumbnail: thumbnail)
                    }
                }
            }
        }
    }

    func noteAboutNextRow(_ oddity: Oddities.Kind) {
        oddities.note(oddity, inRow: count + 1)
    }

    func notice(_ text: String) throws {
        if notices.insert(text).inserted { try deliver(.notice(text)) }
    }

    func flush() throws {
        guard !entries.isEmpty else { return }
        // Copied, so that the batch keeps no spare capacity.
        let exactEntries = entries.withUnsafeBufferPointer(Array.init)
        let batch = RowBatch(
            bytes: buffer.take(), entries: exactEntries, place: place, shape: shape, annotations: annotations,
            edition: edition, hadCarriageReturns: hadCarriageReturns)
        entries.removeAll(keepingCapacity: true)
        try deliver(.rows(batch))
    }

    func finish() throws {
        try flush()
        for text in oddities.notices {
            try notice(text)
        }
    }

    @inline(__always)
    private func extent(of field: RawBytes, in record: RawBytes, storedAt stored: RowBatch.Extent) -> RowBatch.Extent {
        guard !field.isEmpty else { return .empty }
        guard let offset = record.offset(of: field) else { return store(field) }
        return RowBatch.Extent(start: stored.start + UInt32(offset), count: UInt32(field.count))
    }

    @inline(__always)
    private func store(_ bytes: RawBytes) -> RowBatch.Extent {
        let extent = RowBatch.Extent(start: UInt32(buffer.count), count: UInt32(bytes.count))
        buffer.append(bytes)
        return extent
    }
}
