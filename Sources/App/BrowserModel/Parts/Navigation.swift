import Graphics

/// Where the user is in the list, and how the screen is set up to show it.
package struct Navigation: Sendable {
    /// How the selection came to be where it is.
    enum Move: Sendable {
        /// It says nothing of where the user is going. The start counts as one.
        case jump
        /// By so many places. Down is positive.
        case travel(Int)
    }

    /// Wheels report a notch at a time, and people expect about this many lines of text for each.
    static let wheelLines: Int = 3

    package internal(set) var viewport: Viewport = Viewport()
    package internal(set) var arrangement: Arrangement = Arrangement()
    package private(set) var screenSize: CellSize = CellSize(columns: 80, rows: 24)
    package private(set) var display: Display = Display(colors: .none, isUnicode: true)
    private(set) var lastMove: Move = .jump
    private var showsJobs: Bool = false

    package var layout: Layout {
        Layout(size: screenSize, arrangement: arrangement, display: display, showsJobs: showsJobs)
    }

    package var placesOnScreen: Range<Int> {
        arrangement.isFullScreen ? viewport.selected..<viewport.selected + 1 : viewport.visible
    }

    var placesPerScreen: Int { arrangement.isFullScreen ? 1 : viewport.lines * viewport.columns }

    mutating func setScreen(size: CellSize, display: Display) {
        screenSize = size
        self.display = display
    }

    /// Makes the viewport agree with the number of rows shown and the room there is.
    mutating func fit(count: Int, showsJobs: Bool) {
        self.showsJobs = showsJobs
        if count == 0 { arrangement.isFullScreen = false }
        let layout = layout
        viewport.fit(count: count, lines: layout.lines, columns: layout.columns)
    }

    mutating func jump(to place: Int) {
        viewport.select(place)
        lastMove = .jump
    }

    mutating func jumpToLast() {
        jump(to: viewport.count - 1)
    }

    mutating func move(by places: Int) {
        let lineBefore = viewport.selectedLine
        viewport.select(viewport.selected + places)
        // A step along a line of the grid leads neither up nor down.
        if arrangement.isFullScreen || viewport.selectedLine != lineBefore { lastMove = .travel(places) }
    }

    mutating func move(lines: Int) {
        let placesInLine = arrangement.isFullScreen ? 1 : viewport.columns
        move(by: lines * placesInLine)
    }

    /// Down is positive.
    mutating func scroll(screens: Double) {
        let direction = screens < 0 ? -1 : 1
        if arrangement.isFullScreen {
            move(by: direction)
        } else {
            let lines = max(1, Int(Double(viewport.lines) * abs(screens)))
            scroll(lines: direction * lines)
        }
    }

    mutating func turnWheel(notches: Int) {
        if arrangement.isFullScreen {
            move(by: notches)
        } else {
            let linesEach = max(1, Self.wheelLines / layout.item.rows)
            scroll(lines: notches * linesEach)
        }
    }

    mutating func click(x: Int, y: Int) {
        let layout = layout
        let offsets = 0..<viewport.visible.count
        if arrangement.isFullScreen {
            arrangement.isFullScreen = false
        } else if layout.scrollBar.contains(x: x, y: y) {
            let lastPlace = viewport.count - 1
            let lastLine = max(1, layout.scrollBar.height - 1)
            jump(to: lastPlace * (y - layout.scrollBar.y) / lastLine)
        } else if let offset = offsets.first(where: { layout.frame(ofItem: $0).contains(x: x, y: y) }) {
            viewport.select(viewport.visible.lowerBound + offset)
        } else if layout.previewPicture.contains(x: x, y: y) || layout.besidePreview.contains(x: x, y: y) {
            toggleFullScreen()
        }
    }

    mutating func toggleFullScreen() {
        if viewport.count > 0 { arrangement.isFullScreen.toggle() }
    }

    mutating func toggleGrid() {
        arrangement.isGrid.toggle()
        arrangement.isFullScreen = false
    }

    /// Goes on to the next size that looks different, if there is one.
    mutating func resizePictures(by step: Int) {
        var trial = self
        while trial.layout.thumbnail == layout.thumbnail {
            let height = trial.arrangement.pictureHeight
            trial.arrangement.pictureHeight += step
            let isAtLimit = trial.arrangement.pictureHeight == height
            if isAtLimit { return }
        }
        arrangement = trial.arrangement
    }

    private mutating func scroll(lines: Int) {
        viewport.scroll(lines: lines)
        lastMove = .travel(lines * viewport.columns)
    }
}
