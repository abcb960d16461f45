import CNcurses
import Foundation
import Graphics
import Platform
import ScreenBasics
import Support

/// ncurses, turning each canvas into the fewest bytes that show it.
///
/// It writes to a file in memory, not to the terminal: its writes block, and a slow line must not hold up keys.
final class Curses {
    /// Beyond this, looking up pairs inside ncurses gets slow.
    private static let pairLimit: Int = 16_000

    let colors: ColorDepth
    /// Gives the terminal back from any state.
    let farewell: [UInt8]
    private let output: Descriptor
    private var pairs: [UInt64: Int32] = [:]
    private var shown: Canvas?

    init() throws {
        let name = System.variable("TERM")
        var entry = try TerminfoEntry(named: name)
        let wanted = entry.colorDepth
        entry.use(wanted)
        farewell = ["sgr0", "op", "cnorm", "rmcup"].flatMap(entry.string)
        output = try Descriptor.memoryFile()
        guard let stream = fdopen(output.number, "r+") else { throw Failure.system() }
        let ownFolder = System.variable("TERMINFO")
        setenv("TERMINFO", "b64:" + Data(entry.compiled(as: "inview")).base64EncodedString(), 1)
        let tookEntry = newterm("inview", stream, stream) != nil
        if let ownFolder { setenv("TERMINFO", ownFolder, 1) } else { unsetenv("TERMINFO") }
        // Some builds of ncurses ignore TERMINFO when run by root.
        guard tookEntry || newterm(name, stream, stream) != nil else { throw Failure("ncurses could not start") }
        colors = tookEntry || wanted != .direct ? wanted : tigetnum("colors") == 256 ? .indexed : .eight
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
        var changed = (0..<canvas.size.rows).filter { shown?.line($0) != canvas.line($0) }
        if colors != .none, pairs.count + changed.count * canvas.size.columns > Self.pairLimit, lacksPairs(for: canvas)
        {
            // Redefining a pair would recolour cells that still use it, so they all go at once.
            reset_color_pairs()
            pairs.removeAll(keepingCapacity: true)
            changed = Array(0..<canvas.size.rows)
        }
        for y in changed {
            let edges = spared.filter { $0.y <= y && y < $0.bottom }.map(\.x)
            for (x, cell) in canvas.line(y).enumerated() where !cell.isRightHalf {
                // Between two changes on one line, ncurses may find it shorter to write the cells again than to skip them.
                if edges.contains(x) { curses_refresh() }
                let text = cell.scalars
                curses_put(
                    Int32(y), Int32(x), text.x, text.y, text.z, text.w, UInt32(cell.style.emphasis.rawValue),
                    pair(cell.style))
            }
        }
        curses_refresh()
        shown = canvas
        return takeOutput()
    }

    /// The bytes that leave the screen. The next canvas enters it again.
    func leave() -> [UInt8] {
        endwin()
        shown = nil
        return takeOutput()
    }

    func redrawEverything() {
        shown = nil
    }

    private func lacksPairs(for canvas: Canvas) -> Bool {
        pairs.count + canvas.cells.count { pairs[Self.key($0.style)] == nil } > Self.pairLimit
    }

    private static func key(_ style: Style) -> UInt64 {
        UInt64(UInt32(bitPattern: style.foreground.number)) << 32 | UInt64(UInt32(bitPattern: style.background.number))
    }

    private func pair(_ style: Style) -> Int32 {
        if colors == .none || (style.foreground == .standard && style.background == .standard) { return 0 }
        if let known = pairs[Self.key(style)] { return known }
        let number = Int32(pairs.count + 1)
        guard number < curses_pair_count() else { return 0 }
        init_extended_pair(number, style.foreground.number, style.background.number)
        pairs[Self.key(style)] = number
        return number
    }

    private func takeOutput() -> [UInt8] {
        fflush(nil)
        let count = lseek(output.number, 0, SEEK_CUR)
        lseek(output.number, 0, SEEK_SET)
        defer { lseek(output.number, 0, SEEK_SET) }
        return (try? output.read(upTo: max(0, count))) ?? []
    }
}
