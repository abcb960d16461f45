import Support

package enum ListEvent: Sendable {
    case rows(RowBatch)
    /// Something the user should know, such as which fields were chosen.
    case notice(String)
}

/// Collects the rows that a reader finds, and passes them on in batches.
final class RowSink {
    private static let batchBytes: Int = 1 << 19

    let options: ListOptions
    private(set) var place: ListPlace = .folder("")
    /// Set before the first row.
    var shape: RecordShape = .none
    /// What came before the list's text, and goes before any of it that is printed again.
    var byteOrderMark: [UInt8] = []
    private var oddities: [String: (count: Int, firstRow: Int)] = [:]
    private(set) var count: Int = 0
    private let deliver: (ListEvent) throws -> Void
    private let buffer: ByteBuffer = ByteBuffer()
    private var entries: [RowBatch.Entry] = []

    init(options: ListOptions, deliver: @escaping (ListEvent) throws -> Void) {
        self.options = options
        self.deliver = deliver
    }

    func move(to place: ListPlace) throws {
        try flush()
        self.place = place
    }

    /// Notes something about the next row, to be told once at the end: "no picture address".
    func remark(_ oddity: String) {
        oddities[oddity, default: (0, count + 1)].count += 1
    }

    func finish() throws {
        try flush()
        for (oddity, seen) in oddities.sorted(by: { $0.value.firstRow < $1.value.firstRow }) {
            let others = seen.count > 1 ? " and \(Format.count(seen.count - 1)) more have" : " has"
            try notice("row \(Format.count(seen.firstRow))\(others) \(oddity)")
        }
    }

    /// `record` is the row as the list wrote it. A field that lies inside it is not stored twice.
    func add(record: RawBytes, name: RawBytes, address: RawBytes, small: RawBytes = .empty) throws {
        guard record.count <= Limits.recordBytes else { throw Limits.recordTooLarge.about("row \(count + 1)") }
        if address.isEmpty { remark(small.isEmpty ? "no picture address" : "only the smaller picture's address") }
        let (address, small) = address.isEmpty ? (small, address) : (address, small)
        let whole = store(record)
        @inline(__always)
        func extent(of field: RawBytes) -> RowBatch.Extent {
            guard let start = field.baseAddress, !field.isEmpty else { return RowBatch.Extent() }
            guard let base = record.baseAddress, start >= base, start + field.count <= base + record.count else {
                return store(field)
            }
            return RowBatch.Extent(start: whole.start + UInt32(start - base), count: UInt32(field.count))
        }
        entries.append(
            RowBatch.Entry(
                record: whole, name: extent(of: name), address: extent(of: address), small: extent(of: small)))
        count += 1
        if buffer.count + entries.count >= Self.batchBytes { try flush() }
    }

    func add(name: String, address: String, small: String = "", record: String = "") throws {
        let parts = [record, name, address, small].map { Array($0.utf8) }
        try Array(parts.joined()).withUnsafeBytes { bytes in
            let ends = parts.reduce(into: [0]) { $0.append(($0.last ?? 0) + $1.count) }
            let fields = (0..<4).map { bytes.part(ends[$0]..<ends[$0 + 1]) }
            try add(record: fields[0], name: fields[1].trimmed, address: fields[2], small: fields[3])
        }
    }

    func notice(_ text: String) throws {
        try deliver(.notice(text))
    }

    func flush() throws {
        guard !entries.isEmpty else { return }
        // Copied, so that the batch keeps no spare capacity.
        let batch = RowBatch(
            bytes: buffer.take(), entries: entries.withUnsafeBufferPointer(Array.init), place: place, shape: shape)
        entries.removeAll(keepingCapacity: true)
        try deliver(.rows(batch))
    }

    @inline(__always)
    private func store(_ bytes: RawBytes) -> RowBatch.Extent {
        defer { buffer.append(bytes) }
        return RowBatch.Extent(start: UInt32(buffer.count), count: UInt32(bytes.count))
    }
}
