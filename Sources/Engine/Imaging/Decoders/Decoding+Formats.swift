import CCodecs

extension Decoding {
    func run(on bytes: [UInt8]) throws {
        do {
            try runDecoder(on: bytes)
        } catch is RegionIsRead {
            return
        }
    }

    private func runDecoder(on bytes: [UInt8]) throws {
        switch format {
        case .jpeg: try run(codec_decode_jpeg, on: bytes)
        case .png: try run(codec_decode_png, on: bytes)
        case .webp: try runWebP(on: bytes)
        case .gif: try runGIF(on: bytes)
        case .avif, .heic: try runHEIF(on: bytes)
        case .tiff: try run(codec_decode_tiff, on: bytes)
        case .bmp: try runBMP(on: bytes)
        }
    }
}
