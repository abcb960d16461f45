import Imaging
import Support

/// A part of a picture, and the size in pixels that it is shown at.
package struct Detail: Hashable, Sendable {
    package let region: PixelRect
    package let size: PixelSize

    package init(region: PixelRect, size: PixelSize) {
        self.region = region
        self.size = size
    }
}

/// Everything that decides what a filter operation makes of a picture. A result is shown only while they hold.
package struct RenderOptions: Hashable, Sendable {
    /// Pixels left free under a picture, so that it does not touch the next.
    private static let gap: Int = 2

    package let box: CellSize
    package let filter: Filter
    package let display: Display
    /// Whether another picture lies right below the box.
    package let isStacked: Bool
    /// Nil for the whole picture, as large as fits.
    package let detail: Detail?

    package init(box: CellSize, filter: Filter, display: Display, isStacked: Bool = false, detail: Detail? = nil) {
        self.box = box
        self.filter = filter
        self.display = display
        self.isStacked = isStacked
        self.detail = detail
    }

    /// The pixels behind one cell. Cell art looks at eight across, however fine the screen is.
    package var cellPixels: PixelSize {
        let real = display.cellPixels
        if display.graphics.hasPixels { return real }
        let height = CellArt.cellSide * real.height / real.width
        return PixelSize(CellArt.cellSide, max(1, height))
    }

    package var pixelBox: PixelSize {
        let whole = pixels(of: box)
        if leavesHalfLineFree { return PixelSize(whole.width, max(1, whole.height - cellPixels.height / 2)) }
        guard display.graphics.hasPixels else { return whole }
        let width = min(whole.width, display.largestPicture.width)
        var height = min(whole.height - Self.gap, display.largestPicture.height)
        if display.graphics == .sixel {
            let wholeBands = height / PixelArt.sixelBandHeight
            height = wholeBands * PixelArt.sixelBandHeight
        }
        return PixelSize(width, max(1, height))
    }

    /// What a decode is to fit.
    package var decodingBox: PixelSize { detail?.size ?? pixelBox }

    /// Cell art has no pixels to leave free, but a half block does the same.
    var leavesHalfLineFree: Bool { isStacked && display.graphics == .cells && display.hasHalfBlocks }

    /// The pixels that a picture of this shape is painted with.
    func paintedSize(of shape: PixelSize) -> PixelSize {
        detail?.size ?? shape.fitted(in: pixelBox)
    }

    /// The cells that a picture of this shape covers. Cell art is stretched to the nearest; real pixels never are.
    package func cells(for size: PixelSize) -> CellSize {
        let fitted = paintedSize(of: size)
        let columns = cellCount(covering: fitted.width, each: cellPixels.width)
        let rows = cellCount(covering: fitted.height, each: cellPixels.height)
        return CellSize(columns: max(1, columns), rows: max(1, rows))
    }

    func pixels(of size: CellSize) -> PixelSize {
        PixelSize(size.columns * cellPixels.width, size.rows * cellPixels.height)
    }

    private func cellCount(covering length: Int, each cellLength: Int) -> Int {
        if display.graphics.hasPixels { return length.dividedRoundingUp(by: cellLength) }
        let exact = Double(length) / Double(cellLength)
        return Int(exact.rounded())
    }
}
