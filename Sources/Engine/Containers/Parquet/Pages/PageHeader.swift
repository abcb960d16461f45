import Bytes
import Packing
import Support

/// What comes before each page of a Parquet file.
struct PageHeader: Sendable {
    enum Kind: Int, Sendable { case data, index, dictionary, dataVersion2 }

    /// Nearly every header is shorter. One with long statistics is read again, with more.
    static let usualSize: Int = 512
    private static let largest: Int = 16_000_000
    /// A few bytes can claim any number of nulls, and each takes time to pass.
    private static let mostEntries: Int = 32_000_000

    /// Where in the file the header begins.
    let offset: Int
    private(set) var kind: Kind = .index
    private(set) var unpackedSize: Int = 0
    /// Nulls count too.
    private(set) var entryCount: Int = 0
    private(set) var encoding: Int = 0
    /// In version 1, of the definition and the repetition levels.
    private(set) var levelEncodings: (definition: Int, repetition: Int) = (0, 0)
    // Only version 2 has the next four. Its levels come first, and are never packed.
    private(set) var rowCount: Int?
    private(set) var repetitionSize: Int = 0
    private(set) var definitionSize: Int = 0
    private(set) var isPacked: Bool = true
    /// Where in the file the page itself lies.
    private(set) var body: Range<Int> = 0..<0

    /// `rest` is what is left of the page's chunk.
    init(startOf rest: Range<Int>, in file: any SeekableFile, for reading: Reading) throws {
        offset = rest.lowerBound
        var size = Self.usualSize
        while true {
            let bytes = try file.read(rest.prefix(size), for: reading)
            do {
                try bytes.withUnsafeBytes { try read($0) }
                break
            } catch is ThriftReader.Unfinished {
                guard bytes.count == size, size < Self.largest else { throw Damage() }
                size *= 16
            }
        }
        guard entryCount <= Self.mostEntries else {
            throw Failure("a page is over the limit of \(Format.count(Self.mostEntries, "value"))")
        }
        let isSound = body.upperBound <= rest.upperBound && unpackedSize <= Int32.max && levelsSize <= unpackedSize
        guard isSound, (rowCount ?? 0) <= entryCount else { throw Damage() }
    }

    var levelsSize: Int { repetitionSize + definitionSize }
    var holdsRows: Bool { kind == .data || kind == .dataVersion2 }

    private mutating func read(_ bytes: RawBytes) throws {
        var reader = ThriftReader(bytes)
        var packedSize: Int?
        try reader.forEachField { reader, id in
            switch id {
            case 1: kind = Kind(rawValue: try reader.integer()) ?? .index
            case 2: unpackedSize = try reader.count()
            case 3: packedSize = try reader.count()
            case 5, 7: try reader.forEachField { reader, id in try readField(id, from: &reader) }
            case 8: try reader.forEachField { reader, id in try readVersion2Field(id, from: &reader) }
            default: try reader.skip()
            }
        }
        guard let packedSize else { throw Damage() }
        body = offset + reader.position..<offset + reader.position + packedSize
    }

    private mutating func readField(_ id: Int, from reader: inout ThriftReader) throws {
        switch id {
        case 1: entryCount = try reader.count()
        case 2: encoding = try reader.integer()
        case 3 where kind == .data: levelEncodings.definition = try reader.integer()
        case 4: levelEncodings.repetition = try reader.integer()
        default: try reader.skip()
        }
    }

    private mutating func readVersion2Field(_ id: Int, from reader: inout ThriftReader) throws {
        switch id {
        case 1: entryCount = try reader.count()
        case 3: rowCount = try reader.count()
        case 4: encoding = try reader.integer()
        case 5: definitionSize = try reader.count()
        case 6: repetitionSize = try reader.count()
        case 7: isPacked = reader.boolean
        default: try reader.skip()
        }
    }
}
