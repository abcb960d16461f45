import Graphics
import Terminal

/// Where everything goes on a screen of a given size.
struct Layout {
    let header: Rect
    let status: Rect
    let list: Rect
    /// One row's share of the list.
    let item: CellSize
    let thumbnail: CellSize

    init(size: CellSize, rowHeight: Int, display: Display) {
        let screen = Rect(size)
        header = screen.top(size.rows >= 4 ? 1 : 0)
        let statusLines = size.rows < 3 ? 0 : size.rows >= 12 && size.columns < StatusLine.oneLineWidth ? 2 : 1
        status = screen.inset(top: size.rows - statusLines)
        list = screen.inset(top: header.height, bottom: status.height)
        item = CellSize(columns: list.width, rows: max(1, min(rowHeight, list.height)))
        // Room for a 4:3 photo, but never more than a third of the line.
        let columns =
            (item.rows * display.cellPixels.height * 4 + display.cellPixels.width * 3 / 2)
            / (display.cellPixels.width * 3)
        thumbnail = CellSize(columns: max(1, min(columns, list.width / 3)), rows: item.rows)
    }

    var lines: Int { list.height / item.rows }

    func frame(ofItem offset: Int) -> Rect {
        Rect(x: list.x, y: list.y + offset * item.rows, width: item.columns, height: item.rows)
    }
}
