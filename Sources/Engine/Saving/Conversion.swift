import Imaging
import Platform
import Support

/// A picture's bytes, and what they are.
struct PictureFile {
    let bytes: [UInt8]
    let format: PictureFormat
}

/// What is done to a picture before it is saved. With nothing set, its bytes stay as they are.
package struct Conversion: Sendable {
    package enum Encoding: String, CaseIterable, Sendable { case png, jpeg }

    /// More than there can be filters. A conversion takes one seat, or all of them to run alone.
    private static let seatCount: Int = 1000
    private static let seats: MemoryBudget = MemoryBudget(bytes: seatCount)

    package var filter: Filter = .none
    package var longestSide: Int?
    package var encoding: Encoding?

    package init() {}

    /// Part of a row's id in the manifest, so its wording must not change.
    var signature: String { "\(filter.rawValue) \(longestSide ?? 0) \(encoding?.rawValue ?? "same")" }

    private var changesNothing: Bool { filter == .none && longestSide == nil && encoding == nil }

    /// A picture that runs out of memory gets another try alone, so that its fate does not depend on its neighbours.
    func apply(to bytes: [UInt8], checkpoint: @escaping Checkpoint) throws -> PictureFile {
        do {
            return try convert(bytes, takingSeats: 1, checkpoint: checkpoint)
        } catch let failure as Failure where failure.isOutOfMemory {
            return try convert(bytes, takingSeats: Self.seatCount, checkpoint: checkpoint)
        }
    }

    private func convert(_ bytes: [UInt8], takingSeats count: Int, checkpoint: @escaping Checkpoint) throws
        -> PictureFile
    {
        try Self.seats.take(count, checkpoint: checkpoint)
        defer { Self.seats.giveBack(count) }
        if changesNothing {
            // Decoded all the same: an error page or half a picture is not worth saving.
            return PictureFile(bytes: bytes, format: try PictureInfo(verifying: bytes, checkpoint: checkpoint).format)
        }
        let box = longestSide.map { PixelSize($0, $0) }
        var picture = try Picture(decoding: bytes, toFit: box, for: filter, checkpoint: checkpoint)
        filter.apply(to: &picture.bitmap)
        try checkpoint()
        let nearestEncoding: Encoding = picture.info.format == .jpeg ? .jpeg : .png
        switch encoding ?? nearestEncoding {
        case .jpeg: return PictureFile(bytes: try picture.bitmap.jpeg(checkpoint: checkpoint), format: .jpeg)
        case .png: return PictureFile(bytes: try picture.bitmap.png(checkpoint: checkpoint), format: .png)
        }
    }
}
