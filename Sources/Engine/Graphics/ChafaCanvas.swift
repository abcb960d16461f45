import CChafa
import Imaging

/// A libchafa canvas, for one thread.
final class ChafaCanvas {
    /// Rows are already filtered in parallel.
    private static let singleThreaded: Void = chafa_set_n_threads(1)

    private let pointer: OpaquePointer?

    init(size: CellSize, configure: (_ configuration: OpaquePointer?) -> Void) {
        Self.singleThreaded
        let configuration = chafa_canvas_config_new()
        defer { chafa_canvas_config_unref(configuration) }
        chafa_canvas_config_set_geometry(configuration, Int32(size.columns), Int32(size.rows))
        configure(configuration)
        pointer = chafa_canvas_new(configuration)
    }

    deinit {
        chafa_canvas_unref(pointer)
    }

    func draw(_ bitmap: Bitmap, rows: Range<Int>) {
        let stride = bitmap.bytesPerRow
        bitmap.withBytes { start in
            let firstRow = start + rows.lowerBound * stride
            chafa_canvas_draw_all_pixels(
                pointer, CHAFA_PIXEL_RGBA8_UNASSOCIATED, firstRow, Int32(bitmap.size.width), Int32(rows.count),
                Int32(stride))
        }
    }

    func cell(x: Int, y: Int, depth: ColorDepth) -> Cell {
        var foreground: Int32 = 0
        var background: Int32 = 0
        chafa_canvas_get_raw_colors_at(pointer, Int32(x), Int32(y), &foreground, &background)
        let style = Style(Self.color(foreground, at: depth), on: Self.color(background, at: depth))
        let character = chafa_canvas_get_char_at(pointer, Int32(x), Int32(y))
        return Cell(Unicode.Scalar(character) ?? " ", style)
    }

    /// What was drawn, as the terminal takes it.
    func printed() -> [UInt8] {
        guard let text = chafa_canvas_print(pointer, nil) else { return [] }
        let freesCharactersToo: gboolean = 1
        defer { g_string_free(text, freesCharactersToo) }
        return Array(UnsafeRawBufferPointer(start: text.pointee.str, count: Int(text.pointee.len)))
    }

    private static func color(_ raw: Int32, at depth: ColorDepth) -> Color {
        let isTransparent = raw < 0
        if isTransparent { return .standard }
        return depth == .direct ? Color(rgb: raw) : Color(number: raw)
    }
}
