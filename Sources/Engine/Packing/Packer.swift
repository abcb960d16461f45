import Support

/// The programs that a whole file may have been packed with.
package enum Packer: String, Sendable {
    case gzip, zstd, xz, bzip2

    /// A packed file that a server packs again has two.
    package static let mostLayers: Int = 2

    /// Nil for a file that is not packed.
    package init?(ofFileStarting start: RawBytes) {
        if start.starts(with: ZlibDecompressor.gzipSignature) {
            self = .gzip
        } else if start.starts(with: [0x28, 0xB5, 0x2F, 0xFD]) || start.starts(with: [0x50, 0x2A, 0x4D, 0x18]) {
            // pzstd begins with a frame that is to be skipped.
            self = .zstd
        } else if start.starts(with: [0xFD] + "7zXZ".utf8) {
            self = .xz
        } else if start.has("BZh"), start.has("1AY&SY", at: "BZh9".utf8.count) {
            self = .bzip2
        } else {
            return nil
        }
    }

    package var damaged: Failure { Failure("the \(rawValue) data is damaged") }
    package var cutOff: Failure { Failure("the \(rawValue) data is cut off") }

    package func makeDecompressor() throws -> any Decompressor {
        switch self {
        case .gzip: try ZlibDecompressor(.gzipFile)
        case .zstd: try ZstdDecompressor()
        case .xz: try XzDecompressor()
        case .bzip2: try Bzip2Decompressor()
        }
    }
}
