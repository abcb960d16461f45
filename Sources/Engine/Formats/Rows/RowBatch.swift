import Catalog
import Support

/// Rows that were read together. Until it is looked at, a row is only a few offsets into shared bytes.
package struct RowBatch: Sendable {
    struct Extent: Sendable {
        var start: UInt32 = 0
        var count: UInt32 = 0

        var range: Range<Int> { Int(start)..<Int(start) + Int(count) }
    }

    struct Entry: Sendable {
        let record: Extent
        let name: Extent
        let address: Extent
        let small: Extent
    }

    let bytes: [UInt8]
    let entries: [Entry]
    let place: ListPlace
    let shape: RecordShape

    package var count: Int { entries.count }

    package subscript(offset: Int) -> Row {
        let entry = entries[offset]
        return Row(name: text(entry.name), entry: text(entry.address), small: text(entry.small), place: place)
    }

    private func text(_ extent: Extent) -> String {
        extent.count == 0 ? "" : String(listBytes: bytes[extent.range])
    }
}
