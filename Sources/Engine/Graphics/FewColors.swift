import Imaging
import Support

/// Cell art for a terminal of 8 or 16 colours. Hardly a colour of a photo is among those, and the nearest is a smear of
/// yellow or black. So a cell is mostly two of them, mixed by a shade character.
struct FewColors {
    private struct Mix {
        let cell: Cell
        /// As it looks from a distance.
        let color: SIMD3<Float>
        /// What it costs that the two colours can be seen from close by.
        let graininess: Float
    }

    /// Each with the share of its cell that it covers.
    private static let unicodeShades: KeyValuePairs<Unicode.Scalar, Float> = ["░": 0.22, "▒": 0.5]
    private static let asciiShades: KeyValuePairs<Unicode.Scalar, Float> = [":": 0.1, "#": 0.35]
    /// Little, or nothing would be mixed.
    private static let weightOfGrain: Float = 0.02
    /// Enough that grey is made of black and white, and not of red and cyan.
    private static let weightOfClash: Float = 4

    private let display: Display
    private var mixes: [Mix] = []

    init(for display: Display) {
        self.display = display
        let numbers = Palette.numbers(at: display.colors)
        for paper in numbers {
            let back = Palette.colors[paper]
            mixes.append(Mix(cell: Self.cell(" ", paper, on: paper), color: back, graininess: 0))
            for ink in numbers where ink != paper {
                let front = Palette.colors[ink]
                let contrast = Palette.distance(front, back) + Self.weightOfClash * Palette.hueDistance(front, back)
                for (shade, share) in display.isUnicode ? Self.unicodeShades : Self.asciiShades {
                    let color = back + (front - back) * share
                    let graininess = Self.weightOfGrain * contrast
                    mixes.append(Mix(cell: Self.cell(shade, ink, on: paper), color: color, graininess: graininess))
                }
            }
        }
    }

    /// The bitmap has `CellArt.cellSide` pixels for each side of a cell.
    func cells(of bitmap: Bitmap, size: CellSize, _ checkpoint: Checkpoint) throws -> [Cell] {
        let halves = bitmap.resized(to: PixelSize(size.columns, 2 * bitmap.size.height / CellArt.cellSide))
        var cells: [Cell] = []
        for y in 0..<size.rows {
            try checkpoint()
            for x in 0..<size.columns {
                cells.append(cell(top: SIMD3(colorOf: halves[x, 2 * y]), bottom: SIMD3(colorOf: halves[x, 2 * y + 1])))
            }
        }
        return cells
    }

    /// Two plain halves, or one mix for both, whichever is less wrong.
    private func cell(top: SIMD3<Float>, bottom: SIMD3<Float>) -> Cell {
        var best = Cell.blank
        var leastError = Float.infinity
        for mix in mixes {
            let error = Palette.distance(top, mix.color) + Palette.distance(bottom, mix.color) + mix.graininess
            guard error < leastError else { continue }
            best = mix.cell
            leastError = error
        }
        guard display.isUnicode else { return best }

        let upper = Palette.nearest(to: top, at: display.colors)
        let lower = Palette.nearest(to: bottom, at: display.colors)
        let error = Palette.distance(top, Palette.colors[upper]) + Palette.distance(bottom, Palette.colors[lower])
        return error < leastError ? Self.cell("▀", upper, on: lower) : best
    }

    private static func cell(_ character: Unicode.Scalar, _ ink: Int, on paper: Int) -> Cell {
        Cell(character, Style(Color(number: Int32(ink)), on: Color(number: Int32(paper))))
    }
}
