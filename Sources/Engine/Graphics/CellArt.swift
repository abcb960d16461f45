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

    static func cells(for bitmap: Bitmap, size: CellSize, options: RenderOptions, checkpoint: Checkpoint) throws
        -> [Cell]
    {
        let display = options.display
        let touchesNext = options.isStacked && size.rows == options.box.rows
        let leavesGap = touchesNext && options.leavesHalfLineFree
        let height = size.rows * cellSide - (leavesGap ? cellSide / 2 : 0)
        var exact = bitmap.resized(to: PixelSize(size.columns * cellSide, height))
        // A cell is about twice as tall as it is wide, so half of one looks square.
        exact.flattenOverChequers(of: PixelSize(cellSide, cellSide / 2))

        let wholeLines = CellSize(columns: size.columns, rows: height / cellSide)
        var cells: [Cell]
        switch display.colors {
        case .none: cells = shades(of: exact, size: size, isUnicode: display.isUnicode)
        case .eight, .sixteen: cells = try FewColors(for: display).cells(of: exact, size: wholeLines, checkpoint)
        case .indexed, .direct: cells = try blocks(of: exact, size: wholeLines, display: display, checkpoint)
        }
        if leavesGap {
            cells += upperHalves(ofLastLineOf: exact, colors: display.colors)
        } else if touchesNext {
            underline(&cells[(cells.count - size.columns)...])
        }
        return cells
    }

    /// A line at a time, so that it can be cancelled in between.
    private static func blocks(of bitmap: Bitmap, size: CellSize, display: Display, _ checkpoint: Checkpoint) throws
        -> [Cell]
    {
        let canvas = ChafaCanvas(size: CellSize(columns: size.columns, rows: 1)) { configure($0, for: display) }
        var cells: [Cell] = []
        for y in 0..<size.rows {
            try checkpoint()
            canvas.draw(bitmap, rows: y * cellSide..<(y + 1) * cellSide)
            for x in 0..<size.columns {
                cells.append(canvas.cell(x: x, y: 0, depth: display.colors))
            }
        }
        return cells
    }

    /// Below each shows the terminal's own background.
    private static func upperHalves(ofLastLineOf bitmap: Bitmap, colors: ColorDepth) -> [Cell] {
        let halves = bitmap.resized(to: PixelSize(bitmap.size.width / cellSide, bitmap.size.height / (cellSide / 2)))
        return halves.pixels.suffix(halves.size.width).map { Cell("▀", Style(Color(nearest: $0, at: colors))) }
    }

    /// Where there is no half block to leave a gap with.
    private static func underline(_ line: inout ArraySlice<Cell>) {
        for index in line.indices {
            line[index].style.emphasis.insert(.underline)
            if line[index].style.background != .standard { line[index].style.foreground = .black }
        }
    }

    private static func configure(_ configuration: OpaquePointer?, for display: Display) {
        let mode = display.colors == .indexed ? CHAFA_CANVAS_MODE_INDEXED_240 : CHAFA_CANVAS_MODE_TRUECOLOR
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
