import Bytes
import Graphics
import Imaging
import Support

/// What a filter starts from.
enum FilterInput {
    case bytes(Payload, Portion)
    case decoded(Picture)

    /// The bytes were only a file's start, and that turned out to be no use.
    struct StartIsNotEnough: Error, CustomStringConvertible {
        let description: String = "its start is not enough"
    }

    private static let jpegEndMarker: [UInt8] = [0xFF, 0xD9]

    func picture(for options: RenderOptions, checkpoint: @escaping Checkpoint) throws -> Picture {
        let box = options.decodingBox
        switch self {
        case .decoded(let picture): return picture
        case .bytes(let payload, let portion):
            if portion != .whole, let picture = try Self.fromStart(of: payload, toFit: box, checkpoint: checkpoint) {
                return picture
            }
            guard payload.isWhole else { throw StartIsNotEnough() }
            return try Picture(
                decoding: payload.bytes, toFit: box, region: options.detail?.region, for: options.filter,
                checkpoint: checkpoint)
        }
    }

    private static func fromStart(
        of payload: Payload, toFit box: PixelSize, checkpoint: @escaping Checkpoint
    ) throws -> Picture? {
        // A whole file without its end marker may be cut off, which only decoding all of it will tell.
        let hasEndMarker = payload.bytes.suffix(jpegEndMarker.count).elementsEqual(jpegEndMarker)
        if payload.isWhole, !hasEndMarker { return nil }
        return try Picture(
            startOf: payload.bytes, outline: payload.outline, byteCount: payload.total, toFit: box,
            checkpoint: checkpoint)
    }
}
