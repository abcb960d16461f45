import Graphics
import Imaging
import Platform

extension Display {
    /// A cell size outside these is a terminal's mistake.
    private static let smallestCell: PixelSize = PixelSize(2, 2)
    private static let largestCell: PixelSize = PixelSize(128, 256)

    mutating func adapt(to choice: GraphicsChoice, probe: Probe, window: WindowSize?) {
        graphics = choice.graphics
        holdsFewSixels = graphics == .sixel && choice.isInTmux

        if let answered = probe.cellPixels, Self.isBelievable(cell: answered) {
            cellPixels = answered
        } else if let window {
            let measured = PixelSize(window.pixelWidth / window.columns, window.pixelHeight / window.rows)
            if Self.isBelievable(cell: measured) { cellPixels = measured }
        }

        if graphics == .sixel, let largestSixel = probe.largestSixel {
            largestPicture = largestSixel
        } else if graphics == .kitty, choice.usesPlaceholders {
            let mostCells = Placeholder.marks.count
            largestPicture = PixelSize(mostCells * cellPixels.width, mostCells * cellPixels.height)
        } else {
            largestPicture = Self.usualLargestPicture
        }
    }

    private static func isBelievable(cell: PixelSize) -> Bool {
        smallestCell.fits(in: cell) && cell.fits(in: largestCell)
    }
}
