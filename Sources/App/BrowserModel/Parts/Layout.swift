import Graphics
import Imaging
import Requests
import ScreenBasics
import Support

/// Where everything goes on a screen of a given size. What is not on show has an empty area.
package struct Layout: Sendable {
    /// Narrower than this, names need the room more than a preview does.
    private static let previewWidth: Int = 110
    /// Enough for the inspector's table of flags.
    private static let inspectorWidth: Int = 70
    /// With less than this beside the inspector, the rows go above it.
    private static let narrowestListWidth: Int = 44
    /// The legend, the counts after a long fling and the hint for help, side by side.
    private static let oneLineStatusWidth: Int = 118
    private static let jobsHeight: Int = 9
    /// A heading and every policy. Were it to grow with them, each would have fewer rows to load than the last.
    private static let scoreboardHeight: Int = 1 + Policy.allCases.count
    /// In tiles. kitty's placeholders have ids for little more than twice this.
    private static let largestGrid: CellSize = CellSize(columns: 26, rows: 13)

    package let header: Rect
    package let status: Rect
    package let jobs: Rect
    /// Empty while the inspector is open, which has the scoreboard in it.
    package let scoreboard: Rect
    package private(set) var list: Rect = .empty
    package private(set) var scrollBar: Rect = .empty
    package private(set) var inspector: Rect = .empty
    package private(set) var previewPicture: Rect = .empty
    package private(set) var previewText: Rect = .empty
    package private(set) var isGrid: Bool = false
    package private(set) var thumbnail: CellSize = CellSize(columns: 1, rows: 1)
    /// One row's share of the list or the grid.
    private(set) var item: CellSize = CellSize(columns: 1, rows: 1)
    private(set) var columns: Int = 1

    init(size: CellSize, arrangement: Arrangement, display: Display, showsJobs: Bool) {
        let screen = Rect(size)
        header = screen.top(size.rows >= 4 ? 1 : 0)
        status = screen.inset(top: size.rows - Self.statusHeight(on: size))
        let middle = screen.inset(top: header.height, bottom: status.height)
        let aboveJobs = middle.inset(bottom: showsJobs ? min(Self.jobsHeight, middle.height / 3) : 0)
        jobs = middle.inset(left: 1, top: aboveJobs.height, right: 1)
        let hasScoreboard = arrangement.showsScoreboard && !arrangement.showsInspector && !arrangement.isFullScreen
        let body = aboveJobs.inset(bottom: hasScoreboard ? min(Self.scoreboardHeight, aboveJobs.height / 2) : 0)
        scoreboard = aboveJobs.inset(left: 1, top: body.height, right: 1)

        let isStacked = arrangement.showsInspector && body.width < Self.inspectorWidth + Self.narrowestListWidth
        let rows = placePanes(in: body, arrangement: arrangement, display: display, isStacked: isStacked)
        let hasScrollBar = rows.width > 12
        list = rows.inset(right: hasScrollBar ? 1 : 0)
        scrollBar = rows.inset(left: list.width)

        if isStacked {
            placeLines(pictureHeight: 1, cell: display.cellPixels)
        } else if arrangement.isGrid, list.height > 1 {
            placeTiles(pictureHeight: arrangement.pictureHeight, cell: display.cellPixels)
        } else {
            placeLines(pictureHeight: arrangement.pictureHeight, cell: display.cellPixels)
        }
    }

    var lines: Int { list.height / item.rows }

    package func frame(ofItem offset: Int) -> Rect {
        let (line, column) = offset.quotientAndRemainder(dividingBy: columns)
        return Rect(
            x: list.x + column * item.columns, y: list.y + line * item.rows, width: item.columns, height: item.rows)
    }

    private static func statusHeight(on size: CellSize) -> Int {
        if size.rows < 3 { return 0 }
        if size.rows >= 12, size.columns < oneLineStatusWidth { return 2 }
        return 1
    }

    /// How many columns a 4:3 photo of so many lines takes, to the nearest.
    private static func photoWidth(lines: Int, cell: PixelSize) -> Int {
        let columns = Double(lines * cell.height * 4) / Double(cell.width * 3)
        return Int(columns.rounded())
    }

    /// Gives the preview or the inspector its room, and returns what is left for the rows.
    private mutating func placePanes(
        in body: Rect, arrangement: Arrangement, display: Display, isStacked: Bool
    ) -> Rect {
        var rows = body
        if arrangement.isFullScreen {
            previewPicture = body.inset(left: 1, right: 1, bottom: 1)
            previewText = body.inset(left: 1, top: previewPicture.height, right: 1)
        } else if isStacked {
            rows = body.top(max(1, body.height / 4))
            inspector = body.inset(left: 1, top: rows.height, right: 1)
        } else if arrangement.showsInspector {
            rows = body.inset(right: max(Self.inspectorWidth, body.width / 2) + 2)
            inspector = body.inset(left: rows.width + 1, right: 1)
        } else if !arrangement.isGrid, body.width >= Self.previewWidth {
            rows = body.left(body.width / 2)
            let pane = body.inset(left: rows.width + 1, right: 1)
            previewPicture = pane.top(display.graphics == .none ? 1 : pane.height * 2 / 3)
            previewText = pane.inset(top: previewPicture.height + 1)
        }
        return rows
    }

    private mutating func placeLines(pictureHeight: Int, cell: PixelSize) {
        let height = max(1, min(pictureHeight, list.height))
        // The name matters too, so a picture never takes more than a third of the line.
        let width = min(Self.photoWidth(lines: height, cell: cell), list.width / 3)
        thumbnail = CellSize(columns: max(1, width), rows: height)
        item = CellSize(columns: max(1, list.width), rows: height)
    }

    /// A tile is a picture with a name under it and a column to each side.
    private mutating func placeTiles(pictureHeight: Int, cell: PixelSize) {
        isGrid = true
        // The grid takes the nearest size that leaves no empty band under it.
        let nearestLineCount = (list.height + pictureHeight / 2) / (pictureHeight + 1)
        let lineCount = nearestLineCount.clamped(to: 1...Self.largestGrid.rows)
        let height = max(1, list.height / lineCount - 1)
        let width = min(Self.photoWidth(lines: height, cell: cell), list.width - 2)
        thumbnail = CellSize(columns: max(1, width), rows: height)
        columns = (list.width / (thumbnail.columns + 2)).clamped(to: 1...Self.largestGrid.columns)
        item = CellSize(columns: max(1, list.width / columns), rows: height + 1)
    }
}
