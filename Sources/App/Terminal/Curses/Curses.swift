import CNcurses
import Foundation
import Graphics
import Platform
import ScreenBasics
import Support

/// ncurses, turning each canvas into the fewest bytes that show it.
///
/// It writes into memory, not to the terminal: its writes block, and a slow line must not hold up keys.
final class Curses {
    /// Plain text, the terminal's own colours, a visible cursor and the shell's screen.
    private static let farewellCapabilities: [String] = ["sgr0", "op", "cnorm", "rmcup"]

    /// What `TERM` and `COLORTERM` claim, up to the most that this ncurses can write.
    let colors: ColorDepth
    let mostColors: ColorDepth
    /// Gives the terminal back from any state.
    let farewell: [UInt8]
    private let output: OutputCatcher
    private var pairs: ColorPairs
    /// The canvas that the terminal shows, when that is known.
    private var shown: Canvas?

    init() throws {
        guard let name = System.variable("TERM") else { throw Failure("TERM is not set; try TERM=xterm-256color") }
        var entry = try TerminfoEntry(named: name)
        let wantedColors = entry.colorDepth
        if wantedColors != .none { entry.allowAnyColor() }
        if System.variable("TMUX") != nil { entry.forbidErasing() }
        farewell = Self.farewellCapabilities.flatMap(entry.string)
        output = try OutputCatcher()
        let stream = output.stream

        let tookEntry = Self.start(with: entry, writingTo: stream)
        if tookEntry {
            colors = wantedColors
            mostColors = wantedColors == .none ? .none : .direct
        } else {
            // Some builds of ncurses ignore TERMINFO when run by root.
            let screen = newterm(name, stream, stream)
            guard screen != nil else { throw Failure("ncurses could not start") }
            colors = Self.depthOfInstalledEntry(wanting: wantedColors)
            mostColors = colors
        }
        pairs = ColorPairs(depth: colors)
        if colors != .none {
            start_color()
            use_default_colors()
        }
        curses_configure()
        curs_set(0)
    }

    /// The bytes that turn the last canvas into this one, without writing on the areas to be spared.
    func render(_ canvas: Canvas, sparing spared: [Rect]) -> [UInt8] {
        if shown?.size != canvas.size {
            resize_term(Int32(canvas.size.rows), Int32(canvas.size.columns))
            shown = nil
        }
        if shown == nil { curses_clear() }

        let allLines = 0..<canvas.size.rows
        var linesToPut = allLines.filter { shown?.line($0) != canvas.line($0) }
        if !pairs.hasRoom(for: canvas, changedCellCount: linesToPut.count * canvas.size.columns) {
            pairs.removeAll()
            linesToPut = Array(allLines)
        }
        for y in linesToPut {
            put(canvas.line(y), onLine: y, sparing: spared)
        }
        curses_refresh()
        shown = canvas
        return output.take()
    }

    /// The bytes that leave the screen. The next canvas enters it again.
    func leave() -> [UInt8] {
        endwin()
        shown = nil
        return output.take()
    }

    func redrawEverything() {
        shown = nil
    }

    /// Hands the entry to ncurses through TERMINFO, and returns whether it was taken.
    private static func start(with entry: TerminfoEntry, writingTo stream: UnsafeMutablePointer<FILE>) -> Bool {
        let name = "inview"
        let usersValue = System.variable("TERMINFO")
        setenv("TERMINFO", "b64:" + Data(entry.compiled(as: name)).base64EncodedString(), 1)
        let screen = newterm(name, stream, stream)
        if let usersValue {
            setenv("TERMINFO", usersValue, 1)
        } else {
            unsetenv("TERMINFO")
        }
        return screen != nil
    }

    /// Direct colour needs our own entry.
    private static func depthOfInstalledEntry(wanting wanted: ColorDepth) -> ColorDepth {
        guard wanted == .direct else { return wanted }
        return tigetnum("colors") == 256 ? .indexed : .eight
    }

    private func put(_ cells: ArraySlice<Cell>, onLine y: Int, sparing spared: [Rect]) {
        let leftEdges = spared.filter { ($0.y..<$0.bottom).contains(y) }.map(\.x)
        for (x, cell) in cells.enumerated() where !cell.isRightHalf {
            // Between two changes on a line, ncurses may find it shorter to write the cells again than to skip them.
            if leftEdges.contains(x) { curses_refresh() }
            let text = cell.scalars
            let emphasis = UInt32(cell.style.emphasis.rawValue)
            let pair = pairs.number(for: cell.style)
            curses_put(Int32(y), Int32(x), text[0], text[1], text[2], text[3], emphasis, pair)
        }
    }
}
