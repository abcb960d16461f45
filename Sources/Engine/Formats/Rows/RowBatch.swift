import Catalog
import Support

/// Rows that were read together. Until it is looked at, a row is only a few offsets into shared bytes.
///
/// It is a class because it is handed around for every row, and has many parts to copy.
package final class RowBatch: Sendable {
    /// A stretch of `bytes`, in half the memory of a `Range<Int>`.
    struct Extent: Sendable {
        static var empty: Extent { Extent(start: 0, count: 0) }

        let start: UInt32
        let count: UInt32

        var range: Range<Int> { Int(start)..<Int(start) + Int(count) }
    }

    struct Entry: Sendable {
        let record: Extent
        let name: Extent
        let address: Extent
        let thumbnail: Extent
    }

    /// Roughly what a batch and its two arrays take, which matters when a slow pipe gives each row its own.
    private static let overheadBytes: Int = 400

    let bytes: [UInt8]
    let entries: [Entry]
    let place: ListPlace
    let shape: RecordShape
    let annotations: Annotations?
    let edition: String?
    /// Whether `bytes` have been through a `CarriageReturnConversion`.
    let hadCarriageReturns: Bool

    init(
        bytes: [UInt8], entries: [Entry], place: ListPlace, shape: RecordShape, annotations: Annotations?,
        edition: String?, hadCarriageReturns: Bool
    ) {
        self.bytes = bytes
        self.entries = entries
        self.place = place
        self.shape = shape
        self.annotations = annotations
        self.edition = edition
        self.hadCarriageReturns = hadCarriageReturns
    }

    package var count: Int { entries.count }

    var memoryCost: Int { Self.overheadBytes + bytes.count + entries.count * MemoryLayout<Entry>.stride }

    package subscript(offset: Int) -> Row {
        let entry = entries[offset]
        var row = Row(
            name: text(entry.name), written: text(entry.address), thumbnail: text(entry.thumbnail), place: place)
        if case .inside = row.picture { row.edition = edition }
        return row
    }

    /// The row as the list wrote it.
    func record(at offset: Int) -> ArraySlice<UInt8> {
        bytes[entries[offset].record.range]
    }

    private func text(_ extent: Extent) -> String {
        let text = bytes.withUnsafeBytes { $0.part(extent.range).text }
        return hadCarriageReturns ? text.replacing("\r\n", with: "\n") : text
    }
}
