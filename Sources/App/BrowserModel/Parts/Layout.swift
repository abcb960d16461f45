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
    /// Any further fields share the last.
    private static let mostFieldLinesInTile: Int = 3
    private static let candidateHeight: Int = 6

    package let header: Rect
    package let status: Rect
    package let labels: Rect
    /// For the record or the fields, which take the place of the rows.
    package let page: Rect
    package let jobs: Rect
    /// Empty while the inspector is open, which has the scoreboard in it.
    package let scoreboard: Rect
    package private(set) var list: Rect = .empty
    package private(set) var scrollBar: Rect = .empty
    package private(set) var inspector: Rect = .empty
    package private(set) var previewPicture: Rect = .empty
    package private(set) var besidePreview: Rect = .empty
    package private(set) var previewText: Rect = .empty
    package private(set) var isGrid: Bool = false
    package private(set) var thumbnail: CellSize = CellSize(columns: 1, rows: 1)
    /// One thumbnail's, or that of two with a gap between.
    package private(set) var picturesWidth: Int = 1
    /// One row's share of the list or the grid.
    private(set) var item: CellSize = CellSize(columns: 1, rows: 1)
    private(set) var columns: Int = 1

    init(size: CellSize, arrangement: Arrangement, display: Display, showsJobs: Bool) {
        let screen = Rect(size)
        header = screen.top(size.rows >= 4 ? 1 : 0)
        status = screen.inset(top: size.rows - Self.statusHeight(on: size))
        let aboveStatus = screen.inset(top: header.height, bottom: status.height)
        let middle = aboveStatus.inset(bottom: arrangement.hasLabels && aboveStatus.height > 3 ? 1 : 0)
        labels = aboveStatus.inset(left: 1, top: middle.height, right: 1)
        let aboveJobs = middle.inset(bottom: showsJobs ? min(Self.jobsHeight, middle.height / 3) : 0)
        jobs = middle.inset(left: 1, top: aboveJobs.height, right: 1)
        let hasScoreboard = arrangement.showsScoreboard && !arrangement.showsInspector && !arrangement.isFullScreen
        let body = aboveJobs.inset(bottom: hasScoreboard ? min(Self.scoreboardHeight, aboveJobs.height / 2) : 0)
        scoreboard = aboveJobs.inset(left: 1, top: body.height, right: 1)
        page = body.inset(left: 1, right: 1)

        let isStacked = arrangement.showsInspector && body.width < Self.inspectorWidth + Self.narrowestListWidth
        let rows = placePanes(in: body, arrangement: arrangement, display: display, isStacked: isStacked)
        let hasScrollBar = rows.width > 12
        list = rows.inset(right: hasScrollBar ? 1 : 0)
        scrollBar = rows.inset(left: list.width)

        if arrangement.hasBeside { splitPreview() }
        let pictureCount = arrangement.hasBeside ? 2 : 1
        if isStacked {
            placeLines(pictureHeight: 1, pictureCount: pictureCount, cell: display.cellPixels)
        } else if arrangement.isGrid, list.height > 1 {
            placeTiles(for: arrangement, pictureCount: pictureCount, cell: display.cellPixels)
        } else {
            placeLines(pictureHeight: arrangement.pictureHeight, pictureCount: pictureCount, cell: display.cellPixels)
        }
    }

    var lines: Int { list.height / item.rows }

    package func frame(ofItem offset: Int) -> Rect {
        let (line, column) = offset.quotientAndRemainder(dividingBy: columns)
        return Rect(
            x: list.x + column * item.columns, y: list.y + line * item.rows, width: item.columns, height: item.rows)
    }

    /// Across the top of the page, for the fields that could be the picture. Each has a line for its name below.
    package func frames(ofCandidates count: Int) -> [Rect] {
        guard count > 0 else { return [] }
        let height = min(Self.candidateHeight, page.height / 3)
        let step = min(page.width / count, 4 * Self.candidateHeight)
        return (0..<count).map { Rect(x: page.x + $0 * step, y: page.y, width: step - 2, height: height) }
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

    private mutating func splitPreview() {
        let whole = previewPicture
        previewPicture = whole.left((whole.width - 1) / 2)
        besidePreview = whole.inset(left: previewPicture.width + 1).left(previewPicture.width)
    }

    private mutating func placeLines(pictureHeight: Int, pictureCount: Int, cell: PixelSize) {
        let height = max(1, min(pictureHeight, list.height))
        // The name matters too, so it has as much of the line as two pictures may take.
        let width = min(Self.photoWidth(lines: height, cell: cell), list.width / (pictureCount + 2))
        placeThumbnails(pictureCount, width: width, height: height)
        item = CellSize(columns: max(1, list.width), rows: height)
    }

    /// A tile is a picture with its name and fields under it, and a column to each side.
    private mutating func placeTiles(for arrangement: Arrangement, pictureCount: Int, cell: PixelSize) {
        isGrid = true
        let textHeight = 1 + min(arrangement.shownFieldCount, Self.mostFieldLinesInTile, list.height - 2)
        // The grid takes the nearest size that leaves no empty band under it.
        let wanted = arrangement.pictureHeight
        let nearestLineCount = (list.height + wanted / 2) / (wanted + textHeight)
        let lineCount = nearestLineCount.clamped(to: 1...Self.largestGrid.rows)
        let height = max(1, list.height / lineCount - textHeight)
        let naturalWidth = Self.photoWidth(lines: height, cell: cell)
        // Pairs are so wide that one fewer would leave much of the line empty, so they take the nearest number.
        let pairWidth = 2 * naturalWidth + 3
        let leastColumns = pictureCount == 1 ? 1 : max(1, (list.width + pairWidth / 2) / pairWidth)
        let width = min(naturalWidth, (list.width / leastColumns - 1) / pictureCount - 1)
        placeThumbnails(pictureCount, width: width, height: height)
        columns = (list.width / (picturesWidth + 2)).clamped(to: 1...Self.largestGrid.columns / pictureCount)
        item = CellSize(columns: max(1, list.width / columns), rows: height + textHeight)
    }

    private mutating func placeThumbnails(_ count: Int, width: Int, height: Int) {
        thumbnail = CellSize(columns: max(1, width), rows: height)
        picturesWidth = count * (thumbnail.columns + 1) - 1
    }
}
