import CChafa
import Imaging
import Support

/// Pictures drawn with block characters.
enum CellArt {
    /// libchafa matches each cell against this many pixels, across and down.
    static let cellSide: Int = 8
    /// The block elements, without the three shades: those mark rows that have no picture yet.
    private static let blockCharacters: [ClosedRange<Unicode.Scalar>] = ["▀"..."▐", "▔"..."▟"]
    /// From dark to light, for terminals without colour.
    private static let unicodeShades: String = " ░▒▓█"
    private static let asciiShades: String = " .:-=#%@"

    static func cells(for bitmap: Bitmap, size: CellSize, display: Display, checkpoint: Checkpoint) throws -> [Cell] {
        var exact = bitmap.resized(to: PixelSize(size.columns * cellSide, size.rows * cellSide))
        // A cell is about twice as tall as it is wide, so half of one looks square.
        exact.flattenOverChequers(of: PixelSize(cellSide, cellSide / 2))
        guard display.colors != .none else { return shades(of: exact, size: size, isUnicode: display.isUnicode) }

        // With few colours libchafa stretches the contrast, which needs the whole picture at once. Otherwise it can
        // go a line at a time, and be cancelled in between.
        let hasFewColors = display.colors == .eight || display.colors == .sixteen
        let band = CellSize(columns: size.columns, rows: hasFewColors ? size.rows : 1)
        let canvas = ChafaCanvas(size: band) { configure($0, for: display) }
        var cells: [Cell] = []
        for top in stride(from: 0, to: size.rows, by: band.rows) {
            try checkpoint()
            let bottom = top + band.rows
            canvas.draw(exact, rows: top * cellSide..<bottom * cellSide)
            for y in 0..<band.rows {
                for x in 0..<band.columns {
                    cells.append(canvas.cell(x: x, y: y, depth: display.colors))
                }
            }
        }
        return cells
    }

    private static func configure(_ configuration: OpaquePointer?, for display: Display) {
        let mode =
            switch display.colors {
            case .eight: CHAFA_CANVAS_MODE_INDEXED_8
            case .sixteen: CHAFA_CANVAS_MODE_INDEXED_16
            case .indexed: CHAFA_CANVAS_MODE_INDEXED_240
            case .direct, .none: CHAFA_CANVAS_MODE_TRUECOLOR
            }
        chafa_canvas_config_set_canvas_mode(configuration, mode)

        var allowed: [ClosedRange<Unicode.Scalar>] = [" "..." "]
        if display.isUnicode { allowed += blockCharacters }
        let symbols = chafa_symbol_map_new()
        defer { chafa_symbol_map_unref(symbols) }
        for range in allowed {
            chafa_symbol_map_add_by_range(symbols, range.lowerBound.value, range.upperBound.value)
        }
        chafa_canvas_config_set_symbol_map(configuration, symbols)
    }

    private static func shades(of bitmap: Bitmap, size: CellSize, isUnicode: Bool) -> [Cell] {
        let shades = Array((isUnicode ? unicodeShades : asciiShades).unicodeScalars)
        let greyLevels = 256
        var grey = bitmap.resized(to: PixelSize(size.columns, size.rows))
        Filter.grayscale.apply(to: &grey)
        return grey.pixels.map { pixel in
            let brightness = Int(pixel.x)
            return Cell(shades[brightness * shades.count / greyLevels])
        }
    }
}
