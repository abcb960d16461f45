import Imaging
import Support

/// What is done to a picture before it is saved. With nothing set, its bytes stay as they are.
package struct Conversion: Sendable {
    package enum Encoding: String, CaseIterable, Sendable { case png, jpeg }

    package var filter: Filter = .none
    package var longestSide: Int?
    package var encoding: Encoding?

    package init() {}

    /// Part of a row's id in the manifest, so its wording must not change.
    var signature: String { "\(filter.rawValue) \(longestSide ?? 0) \(encoding?.rawValue ?? "same")" }

    func apply(to bytes: [UInt8], checkpoint: @escaping Checkpoint) throws -> (bytes: [UInt8], format: PictureFormat) {
        guard filter != .none || longestSide != nil || encoding != nil else {
            // Decoded all the same: an error page or half a picture is not worth saving.
            return (bytes, try Picture(decoding: bytes, toFit: PixelSize(8, 8), checkpoint: checkpoint).info.format)
        }
        var picture = try Picture(decoding: bytes, toFit: longestSide.map { PixelSize($0, $0) }, checkpoint: checkpoint)
        filter.apply(to: &picture.bitmap)
        try checkpoint()
        let isJPEG = encoding.map { $0 == .jpeg } ?? (picture.info.format == .jpeg)
        return isJPEG ? (try picture.bitmap.jpeg(), .jpeg) : (try picture.bitmap.png(), .png)
    }
}
