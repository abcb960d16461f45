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

    package enum Kind: Sendable {
        case finished
        /// Made from a download that is still under way, so that a better one will soon take its place.
        case partial
        /// Of an animation that is playing.
        case frame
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
    package let kind: Kind

    /// Filters and encodes, and stops at the first checkpoint that throws.
    package init(of picture: Picture, options: RenderOptions, kind: Kind = .finished, checkpoint: Checkpoint) throws {
        self.options = options
        self.kind = kind
        unfiltered = picture
        size = options.cells(for: picture.info.size)
        var bitmap = picture.filtered(by: options.filter)
        if let detail = options.detail { bitmap = bitmap.magnified(to: detail.size) }
        try checkpoint()

        if options.display.graphics.hasPixels {
            let art = try PixelArt(bitmap, shape: picture.info.size, options: options, checkpoint: checkpoint)
            if !options.display.holdsFewSixels || art.stripsForTmux != nil {
                content = .pixels(art)
                return
            }
        }
        if options.display.graphics == .none {
            content = .nothing
        } else {
            content = .cells(try CellArt.cells(for: bitmap, size: size, options: options, checkpoint: checkpoint))
        }
    }

    /// A rough enlargement, to show until the real one is ready.
    package init?(draftOf picture: Picture, options: RenderOptions) {
        guard options.display.graphics != .none else { return nil }
        self.options = options
        kind = .finished
        unfiltered = picture
        size = options.cells(for: picture.info.size)
        guard let sketch = Sketch(of: picture, options: options) else { return nil }
        content = .cells(sketch.cells(blockWidth: 1))
    }

    package var info: PictureInfo { unfiltered.info }
    package var isPartial: Bool { kind == .partial }

    /// Whether its decoded pixels will do for those options too.
    package func canBeRenderedAgain(with other: RenderOptions) -> Bool {
        let needsOtherBits = info.isDeep && (options.filter == .levels) != (other.filter == .levels)
        return options.pixelBox == other.pixelBox && options.detail == other.detail && !needsOtherBits
    }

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
