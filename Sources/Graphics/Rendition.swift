import Imaging
import Support

/// A picture made ready for the terminal, so that the screen's thread only has to copy it.
package struct Rendition: Sendable {
    package enum Input: Sendable {
        case file([UInt8])
        case decoded(Picture)
    }

    package let look: Look
    /// Kept so that another filter needs neither a download nor a decode.
    package let unfiltered: Picture
    package let size: CellSize
    package let cells: [Cell]

    /// Decodes, scales, filters and encodes, and stops at the first checkpoint that throws.
    package init(of input: Input, look: Look, checkpoint: @escaping Checkpoint) throws {
        self.look = look
        switch input {
        case .file(let bytes): unfiltered = try Picture(decoding: bytes, toFit: look.pixelBox, checkpoint: checkpoint)
        case .decoded(let picture): unfiltered = picture
        }
        var bitmap = unfiltered.bitmap
        look.filter.apply(to: &bitmap)
        try checkpoint()
        size = look.cells(for: unfiltered.info.size)
        cells = try CellArt.cells(for: bitmap, size: size, display: look.display, checkpoint: checkpoint)
    }

    package var info: PictureInfo { unfiltered.info }
    package var memoryCost: Int { 1024 + unfiltered.bitmap.size.area * 4 + cells.count * MemoryLayout<Cell>.stride }
}
