import Bytes
import Imaging
import Support

/// What a filter starts from.
enum FilterInput {
    case bytes(Payload, Portion)
    case decoded(Picture)

    /// The bytes were only a file's start, and that turned out to be no use.
    static let insufficient: Failure = Failure("its start is not enough")

    func picture(toFit box: PixelSize, checkpoint: @escaping Checkpoint) throws -> Picture {
        switch self {
        case .decoded(let picture): return picture
        case .bytes(let payload, let portion):
            // A whole file without its end marker may be cut off, which only decoding all of it will tell.
            if portion != .whole, !payload.isWhole || payload.bytes.suffix(2) == [0xFF, 0xD9],
                let picture = try Picture(
                    startOf: payload.bytes, outline: payload.outline, byteCount: payload.total, toFit: box,
                    checkpoint: checkpoint)
            {
                return picture
            }
            guard payload.isWhole else { throw Self.insufficient }
            return try Picture(decoding: payload.bytes, toFit: box, checkpoint: checkpoint)
        }
    }
}
