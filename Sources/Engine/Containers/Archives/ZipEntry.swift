import Bytes
import Packing
import Support

/// Where a zip's member lies, and how it is packed.
struct ZipEntry: Sendable {
    private static let encryptedFlag: Int = 1
    private static let sizesAfterwardsFlag: Int = 8
    private static let zip64Field: Int = 1
    /// The header before a member may be this much longer than the directory leads one to expect.
    private static let headerSlack: Int = 128

    private let flags: Int
    private let method: Int
    private let checksum: Int
    private let likelyHeaderSize: Int
    private var size: Int
    private(set) var packedSize: Int
    private(set) var offset: Int

    /// `common` starts at the fields that the directory and a member's own header share.
    init(common: ArraySlice<UInt8>, name: ArraySlice<UInt8>, extra: ArraySlice<UInt8>, offset: Int) {
        flags = common.littleEndian(at: 0, size: 2)
        method = common.littleEndian(at: 2, size: 2)
        checksum = common.littleEndian(at: 8, size: 4)
        packedSize = common.littleEndian(at: 12, size: 4)
        size = common.littleEndian(at: 16, size: 4)
        self.offset = offset
        likelyHeaderSize = ZipRecord.localSize + name.count + extra.count

        // A number that does not fit has all its bits set, and is in this field instead.
        var longNumbers = Self.field(Self.zip64Field, in: extra)
        for number in [\Self.size, \Self.packedSize, \Self.offset] where self[keyPath: number] == UInt32.max {
            self[keyPath: number] = longNumbers.littleEndian(at: 0, size: 8)
            longNumbers = longNumbers.dropFirst(8)
        }
    }

    var isEncrypted: Bool { flags & Self.encryptedFlag != 0 }
    var statesSizesAfterwards: Bool { flags & Self.sizesAfterwardsFlag != 0 }

    /// Nil for a folder.
    func member(named bytes: ArraySlice<UInt8>) -> Member? {
        guard let last = bytes.last, !last.is("/"), !last.is("\\") else { return nil }
        return Member(name: Self.name(bytes), size: size, storage: .zipped(self))
    }

    /// One range brings the member's header and its bytes.
    func open(_ member: Member, before next: Member?, in file: any SeekableFile, for reading: Reading) throws
        -> any ByteFlow
    {
        guard !isEncrypted else { throw Failure("the member is encrypted") }
        let decompressor = try makeDecompressor()
        var likelyEnd = offset + likelyHeaderSize + packedSize + Self.headerSlack
        if packedSize < ReadAhead.blockSize / 4 {
            likelyEnd = ReadAhead.endOfBlock(at: likelyEnd)
        } else if case .zipped(let following) = next?.storage, following.offset > offset {
            likelyEnd = min(likelyEnd, following.offset)
        }
        var readAhead = ReadAhead(in: file)
        readAhead.expect(offset..<likelyEnd, for: reading)

        let header = try file.read(offset..<offset + ZipRecord.localSize, for: reading)
        guard header.count == ZipRecord.localSize, header.has(ZipRecord.localSignature) else {
            throw CheckedFlow.damaged
        }
        let start = offset + header.count + header.littleEndian(at: 26, size: 2) + header.littleEndian(at: 28, size: 2)
        let packed = FileCursor(file, range: start..<start + packedSize, after: readAhead)
        let unpacked = UnpackedFlow(
            packed, through: decompressor, damaged: CheckedFlow.damaged, cutOff: CheckedFlow.damaged)
        return CheckedFlow(unpacked, size: size, checksum: checksum, ifShort: CheckedFlow.damaged)
    }

    private func makeDecompressor() throws -> any Decompressor {
        switch method {
        case 0: return Copier()
        case 8: return try ZlibDecompressor(.bare)
        case 12: return try Bzip2Decompressor()
        case 93: return try ZstdDecompressor()
        case 95: return try XzDecompressor()
        default:
            let name = [9: "Deflate64", 14: "LZMA", 98: "PPMd"][method] ?? "method \(method)"
            throw Failure("the member is packed with \(name), which cannot be read; unpack the zip")
        }
    }

    /// The format's own code page is that of DOS, and most writers use UTF-8 whether or not they say so.
    private static func name(_ bytes: ArraySlice<UInt8>) -> String {
        if let name = String(validating: bytes, as: UTF8.self) { return name }
        let converter = try? TextConverter(from: .dos)
        return String(utf8: bytes.withUnsafeBytes { converter?.convert($0).utf8 } ?? Array(bytes))
    }

    /// Each has two bytes for its kind and two for its length.
    private static func field(_ kind: Int, in extra: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        var rest = extra
        while rest.count >= 4 {
            let content = rest.dropFirst(4).prefix(rest.littleEndian(at: 2, size: 2))
            if rest.littleEndian(at: 0, size: 2) == kind { return content }
            rest = rest[content.endIndex...]
        }
        return []
    }
}
