import Graphics
import ScreenBasics
import Support
import Terminal

/// How the user has set the screen up.
struct Arrangement {
    var isGrid: Bool = false
    var isFullScreen: Bool = false
    var showsInspector: Bool = false
    private var heights: (list: Int, grid: Int) = (3, 6)

    /// In lines. The list and the grid each remember their own.
    var pictureHeight: Int {
        get { isGrid ? heights.grid : heights.list }
        set {
            if isGrid {
                heights.grid = newValue.clamped(to: 2...24)
            } else {
                heights.list = newValue.clamped(to: 1...16)
            }
        }
    }
}

/// Where everything goes on a screen of a given size. What is not on show has an empty area.
struct Layout {
    /// Narrower than this, names need the room more than a preview does.
    private static let previewWidth: Int = 110
    private static let jobsHeight: Int = 9
    /// In tiles. kitty's placeholders have ids for little more than twice this.
    private static let largestGrid: CellSize = CellSize(columns: 26, rows: 13)

    let header: Rect
    let status: Rect
    let jobs: Rect
    let list: Rect
    let scrollBar: Rect
    private(set) var inspector: Rect = .empty
    private(set) var previewPicture: Rect = .empty
    private(set) var previewText: Rect = .empty
    /// One row's share of the list or the grid.
    let item: CellSize
    let thumbnail: CellSize
    let isGrid: Bool
    let columns: Int

    init(size: CellSize, arrangement: Arrangement, display: Display, showsJobs: Bool) {
        let screen = Rect(size)
        header = screen.top(size.rows >= 4 ? 1 : 0)
        let statusLines = size.rows < 3 ? 0 : size.rows >= 12 && size.columns < StatusLine.oneLineWidth ? 2 : 1
        status = screen.inset(top: size.rows - statusLines)
        let middle = screen.inset(top: header.height, bottom: status.height)
        let body = middle.inset(bottom: showsJobs ? min(Self.jobsHeight, middle.height / 3) : 0)
        jobs = middle.inset(left: 1, top: body.height, right: 1)
        var rows = body
        let isStacked = arrangement.showsInspector && body.width < Inspector.width + 44
        if arrangement.isFullScreen {
            previewPicture = body.inset(left: 1, right: 1, bottom: 1)
            previewText = body.inset(left: 1, top: previewPicture.height, right: 1)
        } else if isStacked {
            rows = body.top(max(1, body.height / 4))
            inspector = body.inset(left: 1, top: rows.height, right: 1)
        } else if arrangement.showsInspector {
            rows = body.inset(right: max(Inspector.width, body.width / 2) + 2)
            inspector = body.inset(left: rows.width + 1, right: 1)
        } else if !arrangement.isGrid, body.width >= Self.previewWidth {
            rows = body.left(body.width / 2)
            let pane = body.inset(left: rows.width + 1, right: 1)
            previewPicture = pane.top(display.graphics == .none ? 1 : pane.height * 2 / 3)
            previewText = pane.inset(top: previewPicture.height + 1)
        }
        list = rows.inset(right: rows.width > 12 ? 1 : 0)
        scrollBar = rows.inset(left: list.width)
        isGrid = arrangement.isGrid && !isStacked && list.height > 1
        // The grid takes the nearest size that leaves no empty band under it.
        let gridLines = ((list.height + arrangement.pictureHeight / 2) / (arrangement.pictureHeight + 1)).clamped(
            to: 1...Self.largestGrid.rows)
        let height =
            isStacked ? 1 : max(1, isGrid ? list.height / gridLines - 1 : min(arrangement.pictureHeight, list.height))
        // Room for a 4:3 photo, but in the list never more than a third of the line.
        let width =
            (height * display.cellPixels.height * 4 + display.cellPixels.width * 3 / 2) / (display.cellPixels.width * 3)
        thumbnail = CellSize(columns: max(1, min(width, isGrid ? list.width - 2 : list.width / 3)), rows: height)
        let across = isGrid ? (list.width / (thumbnail.columns + 2)).clamped(to: 1...Self.largestGrid.columns) : 1
        columns = across
        item = CellSize(columns: max(1, list.width / across), rows: height + (isGrid ? 1 : 0))
    }

    var lines: Int { list.height / item.rows }

    func frame(ofItem offset: Int) -> Rect {
        Rect(
            x: list.x + offset % columns * item.columns, y: list.y + offset / columns * item.rows, width: item.columns,
            height: item.rows)
    }
}
