import Imaging
import Support

/// A picture made ready for the terminal, so that the screen's thread only has to copy it.
package struct Rendition: Sendable {
    package enum Content: Sendable {
        case cells([Cell])
        case pixels(PixelArt)
        case nothing
    }

    package let options: RenderOptions
    /// Kept so that another filter needs neither a download nor a decode.
    package let unfiltered: Picture
    package let size: CellSize
    package private(set) var content: Content = .nothing

    /// Filters and encodes, and stops at the first checkpoint that throws.
    package init(of picture: Picture, options: RenderOptions, checkpoint: Checkpoint) throws {
        let bitmap = picture.filtered(by: options.filter)
        (self.options, unfiltered, size) = (options, picture, options.cells(for: picture.info.size))
        try checkpoint()
        if options.display.graphics.hasPixels {
            content = .pixels(try PixelArt(bitmap, shape: info.size, options: options, checkpoint: checkpoint))
        } else if options.display.graphics == .cells {
            content = .cells(
                try CellArt.cells(for: bitmap, size: size, display: options.display, checkpoint: checkpoint))
        }
    }

    /// A rough enlargement, to show until the real one is ready.
    package init?(draftOf picture: Picture, options: RenderOptions) {
        (self.options, unfiltered, size) = (options, picture, options.cells(for: picture.info.size))
        guard options.display.graphics != .none,
            let cells = CellArt.draft(
                of: picture.filtered(by: options.filter), size: size, colors: options.display.colors)
        else { return nil }
        content = .cells(cells)
    }

    package var info: PictureInfo { unfiltered.info }

    package var memoryCost: Int {
        let decoded = 1024 + unfiltered.bitmap.size.area * 4
        switch content {
        case .cells(let cells): return decoded + cells.count * MemoryLayout<Cell>.stride
        case .pixels(let art): return decoded + art.bytes.capacity
        case .nothing: return decoded
        }
    }
}

extension Picture {
    fileprivate func filtered(by filter: Filter) -> Bitmap {
        var copy = bitmap
        filter.apply(to: &copy)
        return copy
    }
}
