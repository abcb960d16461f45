import Packing
import Support

/// Where one column's pages for one group of rows lie.
struct ChunkFacts: Sendable {
    private(set) var codec: Int = 0
    private(set) var unpackedSize: Int = 0
    /// Of the first page that is no dictionary.
    private(set) var dataOffset: Int = 0
    /// Nulls count too. An encrypted chunk may not say.
    private(set) var entryCount: Int?
    private(set) var nullCount: Int?
    private(set) var isEncrypted: Bool = false
    private(set) var isInOtherFile: Bool = false
    private var packedSize: Int?
    private var dictionaryOffset: Int = 0
    private var indexOffset: Int = 0
    private var indexSize: Int = 0

    init(from reader: inout ThriftReader) throws {
        try reader.forEachField { reader, id in
            switch id {
            case 1: isInOtherFile = try !reader.text().isEmpty
            case 3: try readMetadata(from: &reader)
            case 4: indexOffset = try reader.count()
            case 5: indexSize = try reader.count()
            case 8:
                isEncrypted = true
                try reader.skip()
            default: try reader.skip()
            }
        }
        guard packedSize != nil || isEncrypted else { throw Damage() }
    }

    var range: Range<Int> {
        // Some writers say 0 for a dictionary that is not there.
        let startsWithDictionary = dictionaryOffset > 0 && (dictionaryOffset < dataOffset || dataOffset == 0)
        let start = startsWithDictionary ? dictionaryOffset : dataOffset
        return start..<start + (packedSize ?? 0)
    }

    /// Of the table of its pages. It is empty if the writer made none.
    var indexRange: Range<Int> { indexOffset..<indexOffset + indexSize }

    private mutating func readMetadata(from reader: inout ThriftReader) throws {
        try reader.forEachField { reader, id in
            switch id {
            case 4: codec = try reader.integer()
            case 5: entryCount = try reader.count()
            case 6: unpackedSize = try reader.count()
            case 7: packedSize = try reader.count()
            case 9: dataOffset = try reader.count()
            case 11: dictionaryOffset = try reader.count()
            case 12:
                try reader.forEachField { statistics, id in
                    guard id == 3 else { return try statistics.skip() }
                    nullCount = try statistics.integer()
                }
            default: try reader.skip()
            }
        }
    }
}
