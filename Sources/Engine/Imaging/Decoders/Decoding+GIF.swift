import CPictures
import Support

extension Decoding {
    private typealias File = UnsafeMutablePointer<GifFileType>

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

    /// An entry for every byte, so that no pixel can point outside it.
    private static let paletteSize: Int = 256

    func runGIF(on bytes: [UInt8]) throws {
        var unread = bytes[...]
        try withUnsafeMutablePointer(to: &unread) { unread in
            var code: Int32 = 0
            guard let file = DGifOpen(unread, supplyBytes, &code) else {
                throw unread.pointee.isEmpty ? cutOff : failure(code)
            }
            defer { DGifCloseFile(file, nil) }
            let transparentIndex = try skipToFirstFrame(of: file)
            try decodeFrame(of: file, transparentIndex: transparentIndex)
        }
    }

    /// Returns the frame's transparent colour, if it has one.
    private func skipToFirstFrame(of file: File) throws -> Int? {
        var control = GraphicsControlBlock()
        control.TransparentColor = NO_TRANSPARENT_COLOR
        while true {
            var record = UNDEFINED_RECORD_TYPE
            try check(DGifGetRecordType(file, &record), file)
            if record == IMAGE_DESC_RECORD_TYPE { break }
            guard record == EXTENSION_RECORD_TYPE else { throw damaged("it has no frame") }
            try readExtension(of: file, into: &control)
        }
        return control.TransparentColor == NO_TRANSPARENT_COLOR ? nil : Int(control.TransparentColor)
    }

    /// Any extension but a frame's control block is passed over.
    private func readExtension(of file: File, into control: inout GraphicsControlBlock) throws {
        var kind: Int32 = 0
        var block: UnsafeMutablePointer<GifByteType>?
        try check(DGifGetExtension(file, &kind, &block), file)
        if kind == GRAPHICS_EXT_FUNC_CODE, let block {
            // A block's first byte is its length.
            DGifExtensionToGCB(Int(block.pointee), block.successor(), &control)
        }
        while block != nil {
            try check(DGifGetExtensionNext(file, &block), file)
        }
    }

    private func decodeFrame(of file: File, transparentIndex: Int?) throws {
        try check(DGifGetImageDesc(file), file)
        let image = file.pointee.Image
        let size = PixelSize(Int(image.Width), Int(image.Height))
        guard size.area > 0, let colourMap = image.ColorMap ?? file.pointee.SColorMap else {
            throw damaged("it has no pixels or no colours")
        }
        let frame = Frame(left: Int(image.Left), top: Int(image.Top), size: size)
        // The canvas grows to hold a frame that sticks out of it.
        let canvasWidth = max(Int(file.pointee.SWidth), frame.left + size.width)
        let canvasHeight = max(Int(file.pointee.SHeight), frame.top + size.height)
        let canvas = PixelSize(canvasWidth, canvasHeight)
        try accept(Header(size: canvas, workingMemory: size.area))

        let palette = Self.palette(from: colourMap.pointee, transparentIndex: transparentIndex)
        var indices = [UInt8](repeating: 0, count: size.area)
        let passes = image.Interlace ? Pass.interlaced : Pass.plain
        let arrivedRows = try read(&indices, of: file, size: size, in: passes)
        try addRows(of: canvas, with: frame, arrivedRows: arrivedRows) { x, y in
            palette[Int(indices[y * size.width + x])]
        }
    }

    private static func palette(from map: ColorMapObject, transparentIndex: Int?) -> [Pixel] {
        let black = Pixel(0, 0, 0, Pixel.opaque)
        return (0..<paletteSize).map { index in
            if index == transparentIndex { return .zero }
            guard index < map.ColorCount else { return black }
            let colour = map.Colors[index]
            return Pixel(colour.Red, colour.Green, colour.Blue, Pixel.opaque)
        }
    }

    /// Reads each pixel's place in the palette, row by row from the top. Returns how many rows there is something for.
    private func read(_ indices: inout [UInt8], of file: File, size: PixelSize, in passes: [Pass]) throws -> Int {
        var coveredRows = 0
        var row = [UInt8](repeating: 0, count: size.width)
        grain = passes[0].grain
        for pass in passes {
            for top in stride(from: pass.firstRow, to: size.height, by: pass.step) {
                let status = DGifGetLine(file, &row, Int32(size.width))
                if isPartial, status == GIF_ERROR, file.pointee.Error == D_GIF_ERR_READ_FAILED { return coveredRows }
                try check(status, file)
                let bottom = min(size.height, top + pass.height)
                for y in top..<bottom {
                    indices.replaceSubrange(y * size.width..<(y + 1) * size.width, with: row)
                }
                coveredRows = max(coveredRows, bottom)
            }
            grain = pass.grain
        }
        return coveredRows
    }

    /// Follows every call to giflib, which makes each a chance to stop.
    private func check(_ status: Int32, _ file: File) throws {
        try checkpoint()
        if status == GIF_ERROR { throw failure(file.pointee.Error) }
    }

    private func failure(_ code: Int32) -> Failure {
        if code == D_GIF_ERR_READ_FAILED || code == D_GIF_ERR_EOF_TOO_SOON { return cutOff }
        if code == D_GIF_ERR_NOT_ENOUGH_MEM { return outOfMemory }
        guard let words = GifErrorString(code) else { return damaged("unknown fault") }
        return damaged(String(cString: words))
    }
}

/// giflib calls this for more of the file, and is told how many bytes there were.
private func supplyBytes(
    of file: UnsafeMutablePointer<GifFileType>?, into buffer: UnsafeMutablePointer<GifByteType>?, count: Int32
) -> Int32 {
    guard let userData = file?.pointee.UserData else { return 0 }
    let unread = userData.assumingMemoryBound(to: ArraySlice<UInt8>.self)
    let supplied = unread.pointee.prefix(Int(count))
    _ = UnsafeMutableBufferPointer(start: buffer, count: Int(count)).update(fromContentsOf: supplied)
    unread.pointee = unread.pointee.dropFirst(supplied.count)
    return Int32(supplied.count)
}
