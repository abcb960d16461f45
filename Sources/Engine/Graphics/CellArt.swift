import CChafa
import Imaging
import Support

/// Pictures drawn with block characters.
enum CellArt {
    /// libchafa matches each cell against this many pixels, across and down.
    private static let cellSide: Int = 8

    static func cells(for bitmap: Bitmap, size: CellSize, display: Display, checkpoint: Checkpoint) throws -> [Cell] {
        var exact = bitmap.resized(to: PixelSize(size.columns * cellSide, size.rows * cellSide))
        exact.flatten { x, y in Bitmap.chequer(x / cellSide, y / (cellSide / 2)) }
        guard display.colors != .none else { return shades(of: exact, size: size, isUnicode: display.isUnicode) }
        // With few colours libchafa stretches the contrast, which needs the whole picture at once. Otherwise it can
        // go a line at a time, and be cancelled in between.
        let band = display.colors == .eight || display.colors == .sixteen ? size.rows : 1
        let canvas = ChafaCanvas(size: CellSize(columns: size.columns, rows: band)) { configure($0, for: display) }
        var cells: [Cell] = []
        for top in stride(from: 0, to: size.rows, by: band) {
            try checkpoint()
            canvas.draw(exact, rows: top * cellSide..<(top + band) * cellSide)
            for index in 0..<band * size.columns {
                cells.append(cell(of: canvas, x: index % size.columns, y: index / size.columns, display.colors))
            }
        }
        return cells
    }

    /// One flat colour a cell: quick enough for the screen's thread, and few bytes to send. Nil with few colours.
    static func draft(of bitmap: Bitmap, size: CellSize, colors: ColorDepth) -> [Cell]? {
        guard colors == .direct || colors == .indexed else { return nil }
        var rough = bitmap.resized(to: PixelSize(size.columns, size.rows))
        rough.flatten { x, y in Bitmap.chequer(x / 2, y) }
        return rough.pixels.map { pixel in
            let channels = SIMD4<Int32>(truncatingIfNeeded: pixel)
            let (near, cube) = (channels | 7, (channels &- 35) / 40)
            let color =
                colors == .direct
                ? Color(rgb: near.x << 16 | near.y << 8 | near.z)
                : Color(number: 16 + 36 * cube.x + 6 * cube.y + cube.z)
            return Cell(" ", Style(on: color))
        }
    }

    private static func configure(_ configuration: OpaquePointer?, for display: Display) {
        let modes: [ColorDepth: ChafaCanvasMode] = [
            .eight: CHAFA_CANVAS_MODE_INDEXED_8, .sixteen: CHAFA_CANVAS_MODE_INDEXED_16,
            .indexed: CHAFA_CANVAS_MODE_INDEXED_240,
        ]
        chafa_canvas_config_set_canvas_mode(configuration, modes[display.colors] ?? CHAFA_CANVAS_MODE_TRUECOLOR)
        let symbols = chafa_symbol_map_new()
        defer { chafa_symbol_map_unref(symbols) }
        chafa_symbol_map_add_by_range(symbols, 0x20, 0x20)
        if display.isUnicode {
            // The block elements, without the three shades: those mark rows that have no picture yet.
            chafa_symbol_map_add_by_range(symbols, 0x2580, 0x2590)
            chafa_symbol_map_add_by_range(symbols, 0x2594, 0x259F)
        }
        chafa_canvas_config_set_symbol_map(configuration, symbols)
    }

    private static func cell(of canvas: ChafaCanvas, x: Int, y: Int, _ depth: ColorDepth) -> Cell {
        var (foreground, background): (Int32, Int32) = (0, 0)
        chafa_canvas_get_raw_colors_at(canvas.pointer, Int32(x), Int32(y), &foreground, &background)
        let colors = [foreground, background].map {
            depth == .direct && $0 >= 0 ? Color(rgb: $0) : Color(number: max(-1, $0))
        }
        let scalar = Unicode.Scalar(chafa_canvas_get_char_at(canvas.pointer, Int32(x), Int32(y))) ?? " "
        return Cell(scalar, Style(colors[0], on: colors[1]))
    }

    private static func shades(of bitmap: Bitmap, size: CellSize, isUnicode: Bool) -> [Cell] {
        let ramp = Array((isUnicode ? " ░▒▓█" : " .:-=#%@").unicodeScalars)
        var grey = bitmap.resized(to: PixelSize(size.columns, size.rows))
        Filter.grayscale.apply(to: &grey)
        return grey.pixels.map { Cell(ramp[Int($0.x) * ramp.count / 256]) }
    }
}
