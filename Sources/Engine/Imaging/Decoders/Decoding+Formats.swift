import CCodecs

extension Decoding {
    func run(on bytes: [UInt8]) throws {
        switch format {
        case .jpeg: try run(codec_decode_jpeg, on: bytes)
        case .png: try run(codec_decode_png, on: bytes)
        case .webp: try runWebP(on: bytes)
        case .gif: try runGIF(on: bytes)
        case .avif, .heic: try runHEIF(on: bytes)
        }
    }
}
