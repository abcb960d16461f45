import Graphics
import Terminal

/// Where everything goes on a screen of a given size.
struct Layout {
    let header: Rect
    let status: Rect
    let list: Rect
    /// Empty while it is closed.
    let inspector: Rect
    /// One row's share of the list.
    let item: CellSize
    let thumbnail: CellSize

    init(size: CellSize, rowHeight: Int, display: Display, showsInspector: Bool) {
        let screen = Rect(size)
        header = screen.top(size.rows >= 4 ? 1 : 0)
        let statusLines = size.rows < 3 ? 0 : size.rows >= 12 && size.columns < StatusLine.oneLineWidth ? 2 : 1
        status = screen.inset(top: size.rows - statusLines)
        let body = screen.inset(top: header.height, bottom: status.height)
        let isStacked = showsInspector && body.width < Inspector.width + 44
        if isStacked {
            list = body.top(max(1, body.height / 4))
            inspector = body.inset(left: 1, top: list.height, right: 1)
        } else {
            list = body.inset(right: showsInspector ? max(Inspector.width, body.width / 2) + 2 : 0)
            inspector = body.inset(left: list.width + 1, right: 1)
        }
        item = CellSize(columns: list.width, rows: isStacked ? 1 : max(1, min(rowHeight, list.height)))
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
