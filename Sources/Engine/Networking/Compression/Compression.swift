import Packing
import Support

/// The words of `Content-Encoding` that name a compression.
enum Compression: String, CaseIterable {
    case deflate
    case gzip
    case brotli = "br"
    case zstd

    /// Those that a header names, in the order in which the server applied them. Servers also put such words as
    /// `UTF-8` and `aws-chunked` there, over a body that is just the file, so browsers pass over what they do not know.
    static func named(in header: String) -> [Compression] {
        let words = header.lowercased().split(separator: ",").map(\.trimmed)
        return words.compactMap { word in
            word == "x-gzip" ? .gzip : Compression(rawValue: word)
        }
    }

    var damage: Failure { Failure("the reply's \(rawValue) data is damaged") }

    func makeDecompressor() throws -> any Decompressor {
        switch self {
        case .deflate: try ZlibDecompressor(.deflateReply)
        case .gzip: try ZlibDecompressor(.gzipReply)
        case .brotli: try BrotliDecompressor()
        case .zstd: try ZstdDecompressor()
        }
    }
}
