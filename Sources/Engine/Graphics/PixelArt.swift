import CChafa
import Foundation
import Imaging
import Support

/// A picture encoded for a terminal that shows real pixels. Two are the same only if they are one object.
package final class PixelArt: Sendable {
    /// Above this many pixels, iTerm2 is sent a JPEG, which is a tenth of the size.
    private static let largestPNG: Int = 40_000

    package let graphics: Graphics
    /// What it paints, inside its cells.
    package let painted: PixelSize
    /// A whole sequence for sixel and iTerm2. For kitty it is a PNG in base64, since its id is given out later.
    package let bytes: [UInt8]

    init(_ bitmap: Bitmap, shape: PixelSize, options: RenderOptions, checkpoint: Checkpoint) throws {
        let (cells, square) = (options.cells(for: shape), max(2, options.cellPixels.width / 2))
        graphics = options.display.graphics
        painted = shape.fitted(in: options.pixelBox)
        var exact = bitmap.resized(to: painted)
        exact.flatten { x, y in Bitmap.chequer(x / square, y / square) }
        try checkpoint()
        // Filling its cells exactly, with clear margins, leaves the terminal nothing to stretch.
        let frame = options.pixels(of: cells)
        switch graphics {
        case .sixel:
            bytes = Self.sixel(exact.padded(to: PixelSize(painted.width, (painted.height + 5) / 6 * 6)))
        case .iterm2:
            let file = try painted.area > Self.largestPNG ? exact.jpeg() : exact.padded(to: frame).png(quickly: true)
            let head =
                "\u{1B}]1337;File=inline=1;size=\(file.count);width=\(cells.columns);height=\(cells.rows);preserveAspectRatio=1:"
            bytes = Array(head.utf8) + Data(file).base64EncodedData() + [0x07]
        default: bytes = Array(Data(try exact.padded(to: frame).png(quickly: true)).base64EncodedData())
        }
        try checkpoint()
    }

    private static func sixel(_ bitmap: Bitmap) -> [UInt8] {
        // One cell as large as the picture, so that libchafa scales nothing.
        let canvas = ChafaCanvas(size: CellSize(columns: 1, rows: 1)) { configuration in
            chafa_canvas_config_set_pixel_mode(configuration, CHAFA_PIXEL_MODE_SIXELS)
            chafa_canvas_config_set_cell_geometry(configuration, Int32(bitmap.size.width), Int32(bitmap.size.height))
        }
        canvas.draw(bitmap, rows: 0..<bitmap.size.height)
        guard let text = chafa_canvas_print(canvas.pointer, nil) else { return [] }
        defer { g_string_free(text, 1) }
        return Array(UnsafeRawBufferPointer(start: text.pointee.str, count: Int(text.pointee.len)))
    }
}

extension Bitmap {
    /// The grey of one square of what shows through a transparent picture.
    static func chequer(_ column: Int, _ row: Int) -> UInt8 { (column + row).isMultiple(of: 2) ? 0xB0 : 0x80 }

    fileprivate func padded(to frame: PixelSize) -> Bitmap {
        let (left, top) = ((frame.width - size.width) / 2, (frame.height - size.height) / 2)
        var padded = Bitmap(size: frame)
        for y in 0..<size.height {
            let start = (top + y) * frame.width + left
            padded.pixels.replaceSubrange(
                start..<start + size.width, with: pixels[y * size.width..<(y + 1) * size.width])
        }
        return padded
    }
}
