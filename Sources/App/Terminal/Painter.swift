import Graphics
import Platform

/// Turns frames into bytes: the text through ncurses, and the pictures in the way that suits the terminal.
struct Painter {
    private(set) var display: Display
    private(set) var choice: GraphicsChoice
    private let curses: Curses
    private var layer: any PictureLayer
    private var rationer: Rationer = Rationer()
    private var shown: [Placement] = []
    private var hasEnteredScreen: Bool = false
    private var holdsFrames: Bool = false
    private var hasLightBackground: Bool = false

    init(isUnicode: Bool, clues: GraphicsChoice.Clues) throws {
        curses = try Curses()
        display = Display(colors: curses.colors, isUnicode: isUnicode)
        choice = GraphicsChoice(clues, display: display)
        layer = choice.makeLayer()
        display.graphics = choice.graphics
    }

    /// Gives the terminal back from any state.
    var farewell: [UInt8] { EscapeSequence.interruption + EscapeSequence.inputModesOff + curses.farewell }

    var owesPictures: Bool { rationer.owesPictures }

    /// Takes in what has been learnt of the terminal. Returns the bytes that take away pictures shown in another way.
    mutating func adapt(to probe: Probe, window: WindowSize?) -> [UInt8] {
        let earlier = choice
        display.colors = min(probe.colors(claimed: curses.colors), curses.mostColors)
        choice = GraphicsChoice(probe.clues, display: display)
        display.adapt(to: choice, probe: probe, window: window)
        holdsFrames = probe.holdsFrames
        hasLightBackground = probe.hasLightBackground

        let isSameWay = choice.graphics == earlier.graphics && choice.usesPlaceholders == earlier.usesPlaceholders
        if isSameWay { return [] }
        let bytes = layer.reset()
        layer = choice.makeLayer()
        rationer = Rationer()
        shown = []
        return bytes
    }

    /// Without a ration, every picture is sent at once.
    mutating func paint(_ frame: Canvas, ration: Ration?) -> [UInt8] {
        var canvas = frame
        var upload: [UInt8] = []
        if let ration {
            upload = rationer.trim(&canvas, to: ration, layer: &layer)
        } else {
            rationer.pass(canvas)
        }
        if hasLightBackground { canvas.darkenText() }
        let unmovedAreas = canvas.placements.filter(shown.contains).map(\.area)
        shown = canvas.placements
        let pictures = layer.show(&canvas)

        var bytes: [UInt8] = []
        if !hasEnteredScreen {
            // Entering or clearing the screen makes kitty drop its pictures, so that comes before any is sent.
            bytes += curses.render(Canvas(size: canvas.size), sparing: [])
            bytes += EscapeSequence.inputModesOn
            if choice.isInTmux { bytes += EscapeSequence.focusReportsOn }
            hasEnteredScreen = true
        }
        bytes += upload
        bytes += pictures.beforeText
        bytes += curses.render(canvas, sparing: unmovedAreas)
        bytes += pictures.afterText
        guard holdsFrames, !bytes.isEmpty else { return bytes }
        return EscapeSequence.beginFrame + bytes + EscapeSequence.endFrame
    }

    /// The next frame sends kitty's pictures again. tmux itself keeps every other kind that it passes on.
    mutating func forgetWhatKittyHolds() -> [UInt8] {
        guard choice.graphics == .kitty else { return [] }
        rationer = Rationer()
        shown = []
        return layer.reset()
    }

    /// The next frame starts from a cleared screen.
    mutating func startOver() -> [UInt8] {
        curses.redrawEverything()
        rationer = Rationer()
        shown = []
        hasEnteredScreen = false
        return layer.reset()
    }

    mutating func leave() -> [UInt8] {
        var bytes = startOver()
        bytes += EscapeSequence.inputModesOff
        bytes += curses.leave()
        return bytes
    }
}
