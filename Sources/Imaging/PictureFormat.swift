import CCodecs
import Support

package enum PictureFormat: String, Sendable {
    case jpeg = "JPEG"
    case png = "PNG"

    /// Judges by content: names and content types lie.
    package init(of bytes: [UInt8]) throws {
        if bytes.starts(with: [0xFF, 0xD8, 0xFF]) {
            self = .jpeg
        } else if bytes.first == 0x89, bytes.has("PNG", at: 1) {
            self = .png
        } else {
            throw Failure(bytes.isEmpty ? "empty, not a picture" : "not a picture")
        }
    }

    var decoder: ([UInt8], Decoding) throws -> Void {
        switch self {
        case .jpeg: { try $1.run(codec_decode_jpeg, on: $0) }
        case .png: { try $1.run(codec_decode_png, on: $0) }
        }
    }
}
