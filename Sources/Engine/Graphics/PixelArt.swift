import CChafa
import Foundation
import Imaging
import Support

/// A picture encoded for a terminal that shows real pixels. Two are the same only if they are one object.
package final class PixelArt: Sendable {
    /// Above this many pixels, iTerm2 is sent a JPEG, which is a tenth of the size.
    private static let largestPNG: Int = 40_000
    /// Sixel paints this many lines at a time.
    static let sixelBandHeight: Int = 6

    package let graphics: Graphics
    /// What it paints, inside its cells.
    package let painted: PixelSize
    let cellHeight: Int
    /// A whole sequence for sixel and iTerm2. For kitty it is a PNG in base64, since its id is given out later.
    package let bytes: [UInt8]

    init(_ bitmap: Bitmap, shape: PixelSize, options: RenderOptions, checkpoint: Checkpoint) throws {
        graphics = options.display.graphics
        cellHeight = options.cellPixels.height
        painted = options.paintedSize(of: shape)
        var exact = bitmap.resized(to: painted)
        let chequerSide = max(2, options.cellPixels.width / 2)
        exact.flattenOverChequers(of: PixelSize(chequerSide, chequerSide))
        try checkpoint()

        let cells = options.cells(for: shape)
        // Filling its cells exactly, with clear margins, leaves the terminal nothing to stretch.
        let frame = options.pixels(of: cells)
        switch graphics {
        case .sixel: bytes = Self.sixel(exact)
        case .iterm2: bytes = try Self.iterm2(exact, frame: frame, cells: cells)
        default: bytes = try Self.kitty(exact, frame: frame)
        }
        try checkpoint()
    }

    init(sixel bytes: [UInt8], painted: PixelSize, like whole: PixelArt) {
        graphics = .sixel
        cellHeight = whole.cellHeight
        self.painted = painted
        self.bytes = bytes
    }

    private static func kitty(_ bitmap: Bitmap, frame: PixelSize) throws -> [UInt8] {
        let file = try bitmap.padded(to: frame).png(quickly: true)
        return Array(Data(file).base64EncodedData())
    }

    private static func iterm2(_ bitmap: Bitmap, frame: PixelSize, cells: CellSize) throws -> [UInt8] {
        let file: [UInt8]
        if bitmap.size.area > largestPNG {
            file = try bitmap.jpeg()
        } else {
            file = try bitmap.padded(to: frame).png(quickly: true)
        }
        let arguments = "inline=1;size=\(file.count);width=\(cells.columns);height=\(cells.rows);preserveAspectRatio=1"
        let bell: UInt8 = 0x07
        let head = Array("\u{1B}]1337;File=\(arguments):".utf8)
        return head + Data(file).base64EncodedData() + [bell]
    }

    private static func sixel(_ bitmap: Bitmap) -> [UInt8] {
        let bandCount = bitmap.size.height.dividedRoundingUp(by: sixelBandHeight)
        let size = PixelSize(bitmap.size.width, bandCount * sixelBandHeight)
        // One cell as large as the picture, so that libchafa scales nothing.
        let canvas = ChafaCanvas(size: CellSize(columns: 1, rows: 1)) { configuration in
            chafa_canvas_config_set_pixel_mode(configuration, CHAFA_PIXEL_MODE_SIXELS)
            chafa_canvas_config_set_cell_geometry(configuration, Int32(size.width), Int32(size.height))
        }
        canvas.draw(bitmap.padded(to: size), rows: 0..<size.height)
        return canvas.printed()
    }
}
