import Graphics
import Imaging

let red = Pixel(255, 0, 0, 255)
let blue = Pixel(0, 0, 255, 255)

/// With cells of 8 by 16 pixels.
func options(
    _ graphics: Graphics = .cells, columns: Int, rows: Int, colors: ColorDepth = .direct, isUnicode: Bool = true,
    filter: Filter = .none, isStacked: Bool = false
) -> RenderOptions {
    var display = Display(colors: colors, isUnicode: isUnicode)
    display.graphics = graphics
    return RenderOptions(
        box: CellSize(columns: columns, rows: rows), filter: filter, display: display, isStacked: isStacked)
}

func picture(_ width: Int, _ height: Int, pixelAt: (_ x: Int, _ y: Int) -> Pixel) throws -> Picture {
    let bitmap = Bitmap(size: PixelSize(width, height), pixelAt: pixelAt)
    return try Picture(decoding: bitmap.png(), toFit: nil)
}

extension Rendition {
    var cells: [Cell] {
        guard case .cells(let cells) = content else { return [] }
        return cells
    }

    var pixelArt: PixelArt? {
        guard case .pixels(let art) = content else { return nil }
        return art
    }

    var characters: String {
        let scalars = cells.compactMap { Unicode.Scalar($0.scalars.x) }
        return String(String.UnicodeScalarView(scalars))
    }
}
