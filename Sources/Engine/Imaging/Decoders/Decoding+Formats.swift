import CCodecs
import Support

extension Decoding {
    func run(on bytes: [UInt8]) throws {
        switch format {
        case .jpeg: try run(codec_decode_jpeg, on: bytes)
        case .png: try run(codec_decode_png, on: bytes)
        case .webp: try runWebP(on: bytes)
        case .gif: try runGIF(on: bytes)
        case .avif, .heic:
            // libheif applies these boxes itself, and EXIF then only repeats them.
            let head = bytes.prefix(1 << 16)
            if head.indices.contains(where: { head.has("irot", at: $0) || head.has("imir", at: $0) }) {
                orientation = Orientation(tag: 1)
            }
            try checkBoxes(of: bytes)
            try run(codec_decode_heif, on: bytes)
        }
    }

    /// libheif reads on as long as the first frame is there, or fails in words that name no cause.
    private func checkBoxes(of bytes: [UInt8]) throws {
        var offset = 0
        while let short = bytes.integer(at: offset, size: 4),
            let length = short == 1 ? bytes.integer(at: offset + 8, size: 8) : short, length >= 8
        {
            guard length <= bytes.count - offset else {
                if bytes.has("mdat", at: offset + 4) || bytes.has("meta", at: offset + 4) { throw cutOff }
                return
            }
            offset += length
        }
    }
}
