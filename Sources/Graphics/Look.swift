import Imaging

/// How a terminal can show pictures.
package struct Display: Hashable, Sendable {
    package var colors: ColorDepth
    package var isUnicode: Bool
    /// The usual shape, until the terminal tells its own.
    package var cellPixels: PixelSize = PixelSize(8, 16)

    package init(colors: ColorDepth, isUnicode: Bool) {
        self.colors = colors
        self.isUnicode = isUnicode
    }
}

/// Everything that decides what a filter operation makes of a picture. A result is shown only for the look it has.
package struct Look: Hashable, Sendable {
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
        PixelSize(8, max(1, 8 * display.cellPixels.height / display.cellPixels.width))
    }

    package var pixelBox: PixelSize { PixelSize(box.columns * cellPixels.width, box.rows * cellPixels.height) }

    /// The cells that a picture of this shape covers.
    package func cells(for size: PixelSize) -> CellSize {
        let fitted = size.fitted(in: pixelBox)
        return CellSize(
            columns: max(1, (fitted.width + cellPixels.width / 2) / cellPixels.width),
            rows: max(1, (fitted.height + cellPixels.height / 2) / cellPixels.height))
    }
}
