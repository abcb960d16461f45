import Bytes
import CZlib
import Packing
import Platform
import Support

/// What the end of a Parquet file says. The numbers of the fields are those of the format's `parquet.thrift`.
struct ParquetFooter {
    struct RowGroup {
        var rowCount: Int = 0
        /// One for each column.
        var chunks: [ChunkFacts] = []
    }

    static let encrypted: Failure = Failure("the Parquet file is encrypted")
    private static let signature: String = "PAR1"
    private static let encryptedSignature: String = "PARE"
    /// The footer's length and the signature.
    private static let trailerSize: Int = 8
    /// Nearly every footer fits, so one round trip brings it.
    private static let tailSize: Int = 32_768
    private static let largest: Int = 128_000_000
    private static let mostRows: Int = 1_000_000_000
    /// At most, against its size in the file.
    private static let growthInMemory: Int = 8

    private(set) var schema: [SchemaElement] = []
    private(set) var groups: [RowGroup] = []
    private(set) var metadata: [String: String] = [:]
    private(set) var size: Int = 0
    private(set) var checksum: UInt = 0

    /// A list's first line may begin with the same letters.
    static func startsFile(_ start: RawBytes) -> Bool {
        let isText = start.allSatisfy { $0 >= UInt8(ascii: " ") || $0.isSpace }
        return (start.has(signature) || start.has(encryptedSignature)) && (!isText || start.count == signature.count)
    }

    init(of file: any SeekableFile, for reading: Reading) throws {
        let fileSize = try file.size(for: reading)
        let trailer = try file.read(max(0, fileSize - Self.tailSize)..<fileSize, for: reading).suffix(Self.trailerSize)
        if trailer.has(Self.encryptedSignature, at: 4) { throw Self.encrypted }
        guard trailer.has(Self.signature, at: 4) else { throw Failure("the Parquet file is cut off: it has no footer") }
        size = trailer.littleEndian(at: 0, size: 4)

        let damaged = Failure("the Parquet file's footer is damaged")
        let end = fileSize - Self.trailerSize
        guard size <= end else { throw damaged }
        guard size <= Self.largest else {
            throw Failure("its footer is over the limit of \(Format.bytes(Self.largest))")
        }
        try MemoryCap.require(size * Self.growthInMemory, to: "read this Parquet file's footer")
        let bytes = try file.read(end - size..<end, for: reading)
        checksum = crc32_z(0, bytes, bytes.count)
        do {
            try bytes.withUnsafeBytes { try read($0) }
        } catch is Damage, is ThriftReader.Unfinished {
            throw damaged
        }
    }

    private mutating func read(_ bytes: RawBytes) throws {
        var reader = ThriftReader(bytes)
        var rowCount = 0
        try reader.forEachField { reader, id in
            switch id {
            case 2: schema = try reader.list(SchemaElement.init)
            case 3: rowCount = try reader.count()
            case 4: groups = try reader.list(Self.group)
            case 5: metadata = Dictionary(try reader.list(Self.keyAndValue)) { first, _ in first }
            default: try reader.skip()
            }
        }
        let summed = groups.reduce(0) { min($0 + $1.rowCount, .beyondAnyFile) }
        // Some writers leave the total at 0.
        guard summed == rowCount || rowCount == 0 else { throw Damage() }
        guard summed <= Self.mostRows else { throw Failure("over the limit of \(Format.count(Self.mostRows, "row"))") }
    }

    private static func group(from reader: inout ThriftReader) throws -> RowGroup {
        var group = RowGroup()
        try reader.forEachField { reader, id in
            switch id {
            case 1: group.chunks = try reader.list(ChunkFacts.init)
            case 3: group.rowCount = try reader.count()
            default: try reader.skip()
            }
        }
        // Rows may be listed without any page being read, so their number must not rest on one claim.
        guard !group.chunks.isEmpty, group.chunks.allSatisfy({ ($0.entryCount ?? .max) >= group.rowCount }) else {
            throw Damage()
        }
        return group
    }

    private static func keyAndValue(from reader: inout ThriftReader) throws -> (String, String) {
        var key: String?
        var value = ""
        try reader.forEachField { reader, id in
            switch id {
            case 1: key = try reader.text()
            case 2: value = try reader.text()
            default: try reader.skip()
            }
        }
        guard let key else { throw Damage() }
        return (key, value)
    }
}
