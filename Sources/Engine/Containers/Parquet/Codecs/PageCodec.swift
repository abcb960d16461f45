import Packing
import Support

/// Unpacks a page as it arrives. It is given all the room each time, since it may refer back to what it has written.
protocol PageUnpacker: AnyObject {
    /// Does nothing when it needs more input.
    func unpack(_ input: RawBytes, into output: UnsafeMutableRawBufferPointer, from filled: Int) throws -> Unpacked
}

enum PageCodec: Int {
    case uncompressed, snappy, gzip, lzo, brotli, framedLZ4, zstd, lz4

    static func makeUnpacker(_ number: Int) throws -> any PageUnpacker {
        switch PageCodec(rawValue: number) {
        case .uncompressed: LibraryUnpacker(Copier())
        case .snappy: SnappyUnpacker()
        case .gzip: LibraryUnpacker(try ZlibDecompressor(.gzipReply))
        case .brotli: LibraryUnpacker(try BrotliDecompressor())
        case .zstd: LibraryUnpacker(try ZstdDecompressor())
        case .framedLZ4: LZ4Unpacker(mayBeFramed: true)
        case .lz4: LZ4Unpacker(mayBeFramed: false)
        case .lzo: throw Failure("it is packed with LZO, which cannot be read")
        case nil: throw Failure("it is packed with codec \(number), which cannot be read")
        }
    }
}

final class LibraryUnpacker: PageUnpacker {
    /// Between two looks for a cancel.
    private static let stepSize: Int = 262_144

    private let decompressor: any Decompressor

    init(_ decompressor: any Decompressor) {
        self.decompressor = decompressor
    }

    func unpack(_ input: RawBytes, into output: UnsafeMutableRawBufferPointer, from filled: Int) throws -> Unpacked {
        let room = UnsafeMutableRawBufferPointer(rebasing: output[filled...].prefix(Self.stepSize))
        return try decompressor.unpack(input.bindMemory(to: UInt8.self), into: room.bindMemory(to: UInt8.self))
    }
}
