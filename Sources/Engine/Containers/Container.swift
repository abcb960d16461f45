import Bytes
import Catalog
import Packing
import Support

/// A file that holds pictures or rows, opened.
package enum Container: Sendable {
    case archive(Archive)
    case parquet(ParquetFile)

    package enum Kind: String, Sendable {
        case zip, tar
        case parquet = "Parquet"

        /// Enough to tell by: a tar's first header.
        package static let startSize: Int = TarHeader.size

        package init?(ofFileStarting start: RawBytes) {
            if TarHeader(start.head(TarHeader.size)) != nil {
                self = .tar
            } else if ZipRecord.firstSignatures.contains(where: { start.has($0) }) {
                self = .zip
            } else if ParquetFooter.startsFile(start) {
                self = .parquet
            } else {
                return nil
            }
        }
    }

    /// So that the scratch files of shards that are done with stay within 2 GB or so.
    private static let diskBytesPerMemoryByte: Int = 8

    /// Nil if the file is of no such kind.
    package init?(_ stored: any SeekableFile, pages: PageCache, for reading: Reading) throws {
        var file = stored
        var start = try file.read(0..<Kind.startSize, for: reading)
        for _ in 0..<Packer.mostLayers {
            guard start.withUnsafeBytes(Kind.init) == nil, let packer = start.withUnsafeBytes(Packer.init) else {
                break
            }
            let flow = try UnpackedFlow(FileCursor(fromStartOf: file), packedBy: packer)
            file = try SpooledFile(flow, isDear: file.isDear, version: file.version)
            start = try file.read(0..<Kind.startSize, for: reading)
        }
        switch start.withUnsafeBytes(Kind.init) {
        case .tar: self = .archive(Archive(.tar, in: file, scanner: TarScanner(file)))
        case .zip: self = .archive(Archive(.zip, in: file, scanner: try ZipRecord.makeScanner(of: file, for: reading)))
        case .parquet: self = .parquet(try ParquetFile(file, pages: pages, for: reading))
        case nil: return nil
        }
    }

    /// Of keeping it open, roughly, in bytes of memory.
    var cost: Int {
        switch self {
        case .archive(let archive): archive.memoryCost + archive.scratchSize / Self.diskBytesPerMemoryByte
        case .parquet(let file): file.memoryCost + file.scratchSize / Self.diskBytesPerMemoryByte
        }
    }

    package func open(_ picture: InnerAddress, for reading: Reading) throws -> Content {
        switch self {
        case .archive(let archive): try archive.open(archive.member(at: picture, for: reading), for: reading)
        case .parquet(let file): try file.open(picture, for: reading)
        }
    }
}
