import CGif
import Support

/// A GIF, read through giflib one frame after another.
final class GIFFile {
    struct Frame {
        /// What becomes of its area before the next frame is drawn.
        enum Disposal { case kept, cleared, restored }

        /// On the canvas.
        let area: PixelRect
        /// An entry for every byte, so that no pixel can point outside it.
        let palette: [Pixel]
        let isInterlaced: Bool
        let duration: Seconds
        let disposal: Disposal
    }

    struct Pixels {
        /// Each pixel's place in the palette, row by row from the top.
        var indices: [UInt8]
        /// How many rows there is something for.
        var arrivedRows: Int = 0
        /// As `Decoding` has it.
        var grain: Int
    }

    /// The rows that one pass over a frame brings.
    private struct Pass {
        static let plain: [Pass] = [Pass(firstRow: 0, step: 1)]
        static let interlaced: [Pass] = [
            Pass(firstRow: 0, step: 8), Pass(firstRow: 4, step: 8), Pass(firstRow: 2, step: 4),
            Pass(firstRow: 1, step: 2),
        ]

        let firstRow: Int
        let step: Int

        /// How many rows each of its own stands for, until later passes bring those.
        var height: Int { step - firstRow }
        /// A row is copied downwards only, so it strays as far as the average of a band twice as tall would.
        var grain: Int { 2 * height - 1 }
    }

    private static let paletteSize: Int = 256
    private static let delayUnit: Seconds = 0.01

    private let source: GIFSource
    private let file: UnsafeMutablePointer<GifFileType>
    private let checkpoint: Checkpoint

    init(_ bytes: [UInt8], checkpoint: @escaping Checkpoint) throws {
        source = GIFSource(bytes)
        file = try source.open()
        self.checkpoint = checkpoint
    }

    deinit {
        DGifCloseFile(file, nil)
    }

    /// It grows to hold a first frame that sticks out of it.
    func canvas(holding frame: Frame) -> PixelSize {
        PixelSize(max(Int(file.pointee.SWidth), frame.area.right), max(Int(file.pointee.SHeight), frame.area.bottom))
    }

    /// Nil at the end. A frame's pixels have to be read before the next is asked for.
    func nextFrame() throws -> Frame? {
        var control = GraphicsControlBlock()
        control.TransparentColor = NO_TRANSPARENT_COLOR
        while true {
            var record = UNDEFINED_RECORD_TYPE
            try check(DGifGetRecordType(file, &record))
            if record == IMAGE_DESC_RECORD_TYPE { return try readDescription(with: control) }
            guard record == EXTENSION_RECORD_TYPE else { return nil }
            try readExtension(into: &control)
        }
    }

    func readPixels(of frame: Frame, mayBeCutOff: Bool = false) throws -> Pixels {
        let size = frame.area.size
        let passes = frame.isInterlaced ? Pass.interlaced : Pass.plain
        var pixels = Pixels(indices: [UInt8](repeating: 0, count: size.area), grain: passes[0].grain)
        var row = [UInt8](repeating: 0, count: size.width)
        for pass in passes {
            for top in stride(from: pass.firstRow, to: size.height, by: pass.step) {
                let status = DGifGetLine(file, &row, Int32(size.width))
                if mayBeCutOff, status == GIF_ERROR, file.pointee.Error == D_GIF_ERR_READ_FAILED { return pixels }
                try check(status)
                let bottom = min(size.height, top + pass.height)
                for y in top..<bottom {
                    pixels.indices.replaceSubrange(y * size.width..<(y + 1) * size.width, with: row)
                }
                pixels.arrivedRows = max(pixels.arrivedRows, bottom)
            }
            pixels.grain = pass.grain
        }
        return pixels
    }

    /// Any extension but a frame's control block is passed over.
    private func readExtension(into control: inout GraphicsControlBlock) throws {
        var kind: Int32 = 0
        var block: UnsafeMutablePointer<GifByteType>?
        try check(DGifGetExtension(file, &kind, &block))
        if kind == GRAPHICS_EXT_FUNC_CODE, let block {
            // A block's first byte is its length.
            DGifExtensionToGCB(Int(block.pointee), block.successor(), &control)
        }
        while block != nil {
            try check(DGifGetExtensionNext(file, &block))
        }
    }

    private func readDescription(with control: GraphicsControlBlock) throws -> Frame {
        // DGifGetImageDesc would also keep a copy of every frame's palette.
        try check(DGifGetImageHeader(file))
        let image = file.pointee.Image
        let size = PixelSize(Int(image.Width), Int(image.Height))
        guard size.area > 0, let colourMap = image.ColorMap ?? file.pointee.SColorMap else {
            throw PictureFormat.gif.damaged("it has no pixels or no colours")
        }
        let disposal: Frame.Disposal =
            switch control.DisposalMode {
            case DISPOSE_BACKGROUND: .cleared
            case DISPOSE_PREVIOUS: .restored
            default: .kept
            }
        return Frame(
            area: PixelRect(left: Int(image.Left), top: Int(image.Top), size: size),
            palette: Self.palette(from: colourMap.pointee, transparentIndex: Int(control.TransparentColor)),
            isInterlaced: image.Interlace, duration: Seconds(control.DelayTime) * Self.delayUnit, disposal: disposal)
    }

    private static func palette(from map: ColorMapObject, transparentIndex: Int) -> [Pixel] {
        let black = Pixel(0, 0, 0, Pixel.opaque)
        return (0..<paletteSize).map { index in
            if index == transparentIndex { return .zero }
            guard index < map.ColorCount else { return black }
            let colour = map.Colors[index]
            return Pixel(colour.Red, colour.Green, colour.Blue, Pixel.opaque)
        }
    }

    /// Follows every call to giflib, which makes each a chance to stop.
    private func check(_ status: Int32) throws {
        try checkpoint()
        if status == GIF_ERROR { throw GIFSource.failure(file.pointee.Error) }
    }
}
