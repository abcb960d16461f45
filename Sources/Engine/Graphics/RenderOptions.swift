import Imaging

/// Everything that decides what a filter operation makes of a picture. A result is shown only for the look it has.
package struct RenderOptions: Hashable, Sendable {
    /// Pixels left free under a picture, so that it does not touch the next.
    private static let gap: Int = 2

    package let box: CellSize
    package let filter: Filter
    package let display: Display

    package init(box: CellSize, filter: Filter, display: Display) {
        self.box = box
        self.filter = filter
        self.display = display
    }

    /// The pixels behind one cell. Cell art looks at eight across, however fine the screen is.
    package var cellPixels: PixelSize {
        display.graphics.hasPixels
            ? display.cellPixels : PixelSize(8, max(1, 8 * display.cellPixels.height / display.cellPixels.width))
    }

    package var pixelBox: PixelSize {
        let whole = pixels(of: box)
        guard display.graphics.hasPixels else { return whole }
        let height = min(whole.height - Self.gap, display.largestPicture.height)
        // Sixel paints six lines at a time.
        return PixelSize(
            min(whole.width, display.largestPicture.width), max(1, display.graphics == .sixel ? height / 6 * 6 : height)
        )
    }

    /// The cells that a picture of this shape covers. Cell art is stretched to the nearest; real pixels never are.
    package func cells(for size: PixelSize) -> CellSize {
        let fitted = size.fitted(in: pixelBox)
        func count(_ pixels: Int, by cell: Int) -> Int {
            max(1, (pixels + (display.graphics.hasPixels ? cell - 1 : cell / 2)) / cell)
        }
        return CellSize(
            columns: count(fitted.width, by: cellPixels.width), rows: count(fitted.height, by: cellPixels.height))
    }

    func pixels(of size: CellSize) -> PixelSize {
        PixelSize(size.columns * cellPixels.width, size.rows * cellPixels.height)
    }
}
