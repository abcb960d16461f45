import CWebP
import CWebPDemux
import Support

extension WebPData {
    /// libwebp has no name for it.
    private static let losslessFormat: Int32 = 2
    /// A lossless frame's first transform follows the chunk's header and five bytes of its own.
    private static let transformOffset: Int = 13
    /// The transform's first three bits, where there is one and it is a palette. The next eight are its last index.
    private static let paletteBits: Int = 0b111
    /// The alpha of a lossy frame is kept as it was stored, and as a plane.
    private static let bytesPerAlpha: Int = 2

    /// What libwebp allocates for this frame. It keeps a lossless one whole, and only a few rows of a lossy one.
    var memoryToDecode: Int {
        var features = WebPBitstreamFeatures()
        WebPGetFeatures(bytes, size, &features)
        let area = Int(features.width) * Int(features.height)
        if features.format == Self.losslessFormat { return area / pixelsPackedTogether * Bitmap.bytesPerPixel }
        return features.has_alpha == 0 ? 0 : area * Self.bytesPerAlpha
    }

    /// With a small palette, several pixels share the room of one.
    private var pixelsPackedTogether: Int {
        let start = Array(UnsafeBufferPointer(start: bytes, count: size).prefix(Self.transformOffset + 2))
        guard let bits = start.integer(at: Self.transformOffset, size: 2, bigEndian: false) else { return 1 }
        guard bits & Self.paletteBits == Self.paletteBits else { return 1 }
        let colourCount = Int(UInt8(truncatingIfNeeded: bits >> 3)) + 1
        switch colourCount {
        case ...2: return 8
        case ...4: return 4
        case ...16: return 2
        default: return 1
        }
    }
}
