import Imaging
import Support

/// A picture in flat blocks of colour: quick enough for the screen's thread, and few bytes to send.
package struct Sketch {
    /// So many cells side by side look square.
    private static let cellsPerSquare: Int = 2

    /// One pixel a cell.
    private let bitmap: Bitmap
    private let colors: ColorDepth

    /// Nil with few colours.
    package init?(of picture: Picture, options: RenderOptions) {
        colors = options.display.colors
        guard colors == .direct || colors == .indexed else { return nil }
        let size = options.cells(for: picture.info.size)
        var rough = picture.filtered(by: options.filter).resized(to: PixelSize(size.columns, size.rows))
        rough.flattenOverChequers(of: PixelSize(Self.cellsPerSquare, 1))
        bitmap = rough
    }

    /// Each block is about square, and has the average colour of what it covers.
    package func cells(blockWidth: Int) -> [Cell] {
        let size = bitmap.size
        let blockHeight = max(1, blockWidth / Self.cellsPerSquare)
        let across = size.width.dividedRoundingUp(by: blockWidth)
        let down = size.height.dividedRoundingUp(by: blockHeight)
        let blocks = bitmap.resized(to: PixelSize(across, down))
        var cells: [Cell] = []
        for y in 0..<size.height {
            for x in 0..<size.width {
                let pixel = blocks[x * across / size.width, y * down / size.height]
                let color = colors == .direct ? Color(roughly: pixel) : Color(inCubeNear: pixel)
                cells.append(Cell(" ", Style(on: color)))
            }
        }
        return cells
    }
}
