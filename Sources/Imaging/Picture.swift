import Support

package struct PictureInfo: Equatable, Sendable {
    package let format: PictureFormat
    /// Upright, before any scaling.
    package let size: PixelSize
    package let byteCount: Int
}

package struct Picture: Sendable {
    package let info: PictureInfo
    package var bitmap: Bitmap

    /// Decodes straight to a size that fits the box, never larger than the original. Nil keeps the original size.
    package init(decoding bytes: [UInt8], toFit box: PixelSize?, checkpoint: @escaping Checkpoint = {}) throws {
        let format = try PictureFormat(of: bytes)
        let decoding = Decoding(format: format, box: box, checkpoint: checkpoint)
        try decoding.run(on: bytes)
        bitmap = try decoding.result()
        info = PictureInfo(format: format, size: decoding.originalSize, byteCount: bytes.count)
    }
}
