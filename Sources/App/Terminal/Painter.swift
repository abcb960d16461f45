import Graphics
import Imaging
import Platform
import Support

/// Turns frames into bytes: the text through ncurses, and the pictures in the way that suits the terminal.
struct Painter {
    /// Mouse buttons and wheel, in the form that has no size limit, and marked pastes.
    private static let modesOn: [UInt8] = Array("\u{1B}[?1000h\u{1B}[?1006h\u{1B}[?2004h".utf8)
    private static let modesOff: [UInt8] = Array("\u{1B}[?2004l\u{1B}[?1006l\u{1B}[?1000l".utf8)
    private static let hold: (begin: [UInt8], end: [UInt8]) = (Array("\u{1B}[?2026h".utf8), Array("\u{1B}[?2026l".utf8))

    private(set) var display: Display
    private(set) var choice: GraphicsChoice
    private let curses: Curses
    private var layer: any PictureLayer
    private var shown: [Placement] = []
    private var hasEntered: Bool = false
    private var holdsFrames: Bool = false
    private var isLight: Bool = false

    init(isUnicode: Bool, clues: GraphicsChoice.Clues) throws {
        curses = try Curses()
        display = Display(colors: curses.colors, isUnicode: isUnicode)
        choice = GraphicsChoice(clues, display: display)
        layer = choice.layer
        display.graphics = choice.graphics
    }

    /// Ends any half-sent sequence or frame.
    static var interruption: [UInt8] { Array("\u{18}\u{1B}\\".utf8) + hold.end }

    /// Gives the terminal back from any state.
    var farewell: [UInt8] { Self.interruption + Self.modesOff + curses.farewell }

    /// Takes in what has been learnt of the terminal.
    mutating func adapt(to probe: Probe, window: WindowSize?) -> [UInt8] {
        let cells = [probe.cellPixels, window.map { PixelSize($0.pixelWidth / $0.columns, $0.pixelHeight / $0.rows) }]
            .compactMap(\.self)
        let latest = GraphicsChoice(probe.clues, display: display)
        display.cellPixels =
            cells.first { min($0.width, $0.height) >= 2 && $0.fits(in: PixelSize(128, 256)) } ?? display.cellPixels
        display.graphics = latest.graphics
        if latest.graphics == .sixel, let largest = probe.largestSixel { display.largestPicture = largest }
        if latest.graphics == .kitty, latest.usesPlaceholders {
            display.largestPicture = PixelSize(
                Placeholder.marks.count * display.cellPixels.width, Placeholder.marks.count * display.cellPixels.height)
        }
        (holdsFrames, isLight) = (probe.holdsFrames, probe.isLight)
        defer { choice = latest }
        guard latest.graphics != choice.graphics || latest.usesPlaceholders != choice.usesPlaceholders else {
            return []
        }
        defer { (layer, shown) = (latest.layer, []) }
        return layer.reset()
    }

    mutating func paint(_ frame: Canvas) -> [UInt8] {
        var canvas = frame
        if isLight { canvas.darkenText() }
        let kept = canvas.placements.filter(shown.contains).map(\.area)
        shown = canvas.placements
        let (before, after) = layer.show(&canvas)
        // Entering or clearing the screen makes kitty drop its pictures, so that comes before any is sent.
        let entry = hasEntered ? [] : curses.render(Canvas(size: canvas.size), sparing: []) + Self.modesOn
        let bytes = entry + before + curses.render(canvas, sparing: kept) + after
        hasEntered = true
        return holdsFrames && !bytes.isEmpty ? Self.hold.begin + bytes + Self.hold.end : bytes
    }

    /// The next frame starts from a cleared screen.
    mutating func startOver() -> [UInt8] {
        curses.redrawEverything()
        (shown, hasEntered) = ([], false)
        return layer.reset()
    }

    mutating func leave() -> [UInt8] {
        startOver() + Self.modesOff + curses.leave()
    }
}
