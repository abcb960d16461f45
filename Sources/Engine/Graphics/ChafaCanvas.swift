import CChafa
import Imaging

/// A libchafa canvas, for one thread.
final class ChafaCanvas {
    /// Rows are already filtered in parallel.
    private static let singleThreaded: Void = chafa_set_n_threads(1)

    let pointer: OpaquePointer?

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
        let stride = bitmap.size.width * 4
        bitmap.withBytes { start in
            chafa_canvas_draw_all_pixels(
                pointer, CHAFA_PIXEL_RGBA8_UNASSOCIATED, start + rows.lowerBound * stride, Int32(bitmap.size.width),
                Int32(rows.count), Int32(stride))
        }
    }
}
