import Foundation
import Imaging
import Support

/// A picture made ready for the terminal, so that the screen's thread only has to copy it.
package struct Rendition: Identifiable, Sendable {
    package enum Content: Sendable {
        case cells([Cell])
        case pixels(PixelArt)
        case nothing
    }

    /// Roughly what the arrays and objects around the pixels take, so that tiny pictures count for something.
    private static let overheadBytes: Int = 1024

    /// By which one frame knows the pictures of the last.
    package let id: UUID = UUID()
    package let options: RenderOptions
    /// Kept so that another filter needs neither a download nor a decode.
    package let unfiltered: Picture
    package let size: CellSize
    package let content: Content
    /// Made from a download that is still under way, so that a better one will soon take its place.
    package let isPartial: Bool

    /// Filters and encodes, and stops at the first checkpoint that throws.
    package init(of picture: Picture, options: RenderOptions, isPartial: Bool = false, checkpoint: Checkpoint) throws {
        self.options = options
        self.isPartial = isPartial
        unfiltered = picture
        size = options.cells(for: picture.info.size)
        let bitmap = picture.filtered(by: options.filter)
        try checkpoint()
        switch options.display.graphics {
        case .kitty, .sixel, .iterm2:
            let art = try PixelArt(bitmap, shape: picture.info.size, options: options, checkpoint: checkpoint)
            content = .pixels(art)
        case .cells:
            let cells = try CellArt.cells(for: bitmap, size: size, display: options.display, checkpoint: checkpoint)
            content = .cells(cells)
        case .none:
            content = .nothing
        }
    }

    /// A rough enlargement, to show until the real one is ready.
    package init?(draftOf picture: Picture, options: RenderOptions) {
        guard options.display.graphics != .none else { return nil }
        self.options = options
        isPartial = false
        unfiltered = picture
        size = options.cells(for: picture.info.size)
        guard let sketch = Sketch(of: picture, options: options) else { return nil }
        content = .cells(sketch.cells(blockWidth: 1))
    }

    package var info: PictureInfo { unfiltered.info }

    package var memoryCost: Int {
        let decoded = Self.overheadBytes + unfiltered.bitmap.size.area * Bitmap.bytesPerPixel
        switch content {
        case .cells(let cells): return decoded + cells.count * MemoryLayout<Cell>.stride
        case .pixels(let art): return decoded + art.bytes.capacity
        case .nothing: return decoded
        }
    }
}

extension Picture {
    func filtered(by filter: Filter) -> Bitmap {
        var copy = bitmap
        filter.apply(to: &copy)
        return copy
    }
}
