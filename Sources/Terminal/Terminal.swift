import Foundation
import Graphics
import Imaging
import Platform
import Support

/// The user's terminal while it is ours: input, signals, frames, and giving it back.
package final class Terminal {
    /// How long to wait for a terminal that has stopped reading before leaving without it.
    private static let farewellPatience: Seconds = 1

    package private(set) var size: CellSize = CellSize(columns: 80, rows: 24)
    package private(set) var display: Display
    private let device: TerminalDevice
    private let signals: Signals
    private let curses: Curses
    private var parser: InputParser = InputParser()
    private var lastInput: Seconds = 0
    private var unsent: ArraySlice<UInt8> = []

    package init() throws {
        do { device = try TerminalDevice() } catch {
            throw Failure("no terminal to draw on (/dev/tty: \(error)); over SSH, try ssh -t")
        }
        let isUnicode = System.adoptLocale()
        // Before ncurses, which would otherwise install handlers of its own.
        signals = try Signals(Signals.ending + [SIGWINCH, SIGTSTP, SIGCONT])
        curses = try Curses()
        display = Display(colors: curses.colors, isUnicode: isUnicode)
        acquire()
    }

    /// False while the last frame is still on its way. A slow terminal gets fewer frames, never a backlog.
    package var isReadyForFrame: Bool { unsent.isEmpty }

    package func present(_ canvas: Canvas) throws {
        unsent += curses.render(canvas)
        try sendSome()
    }

    /// Sleeps until there is input, a signal, a wake-up or the deadline. Throws `Interruption` when it is time to go.
    package func wait(for wakeUp: WakeUp, until deadline: Seconds?, readingInput: Bool = true) throws -> [Input] {
        let patience = readingInput ? parser.patience.map { lastInput + $0 } : nil
        let readable = Poll.wait(
            reading: [signals.descriptor, wakeUp.descriptor] + (readingInput ? [device.descriptor] : []),
            writing: unsent.isEmpty ? [] : [device.descriptor], until: [deadline, patience].compactMap(\.self).min())
        wakeUp.reset()
        try signals.takeAll().forEach(handle)
        try sendSome()
        if readable.contains(device.descriptor.number) { return try readInput() }
        return patience.map { $0 <= Uptime.now } == true ? parser.giveUp() : []
    }

    /// Puts everything back as it was found.
    package func release() {
        unsent += curses.leave()
        var deadline = Uptime.now + Self.farewellPatience
        while !unsent.isEmpty, Uptime.now < deadline {
            let before = unsent.count
            Poll.wait(writing: [device.descriptor], until: deadline)
            guard (try? sendSome()) != nil else { break }
            if unsent.count < before { deadline = Uptime.now + Self.farewellPatience }
        }
        if !unsent.isEmpty {
            device.discardUnsentOutput()
            _ = try? device.descriptor.writeSome(farewell[...])
            unsent = []
        }
        device.leaveRawMode()
    }

    /// Ends any half-sent sequence first.
    private var farewell: [UInt8] { Array("\u{18}\u{1B}\\".utf8) + curses.farewell }

    private func acquire() {
        device.enterRawMode(onCrashWrite: farewell)
        measure()
    }

    private func measure() {
        curses.redrawEverything()
        guard let window = WindowSize(of: device.descriptor) else { return }
        // A window can claim any size; no screen is larger than this.
        size = CellSize(columns: min(window.columns, 1000), rows: min(window.rows, 500))
        let cell = PixelSize(window.pixelWidth / window.columns, window.pixelHeight / window.rows)
        if cell.width >= 2, cell.height >= 2, cell.fits(in: PixelSize(128, 256)) { display.cellPixels = cell }
    }

    private func handle(_ signal: Int32) throws {
        switch signal {
        case SIGWINCH: measure()
        case SIGCONT: acquire()
        case SIGTSTP:
            release()
            signals.stopProcess()
            acquire()
        default: throw Interruption(signal: signal)
        }
    }

    private func readInput() throws -> [Input] {
        let bytes: [UInt8]?
        do { bytes = try device.descriptor.read(upTo: 4096) } catch { bytes = [] }
        // A terminal that has gone is readable for ever.
        if bytes == [] { throw Interruption(signal: SIGHUP) }
        lastInput = Uptime.now
        return parser.feed(bytes ?? [])
    }

    private func sendSome() throws {
        guard !unsent.isEmpty else { return }
        guard let count = try? device.descriptor.writeSome(unsent) else { throw Interruption(signal: SIGHUP) }
        unsent = count == unsent.count ? [] : unsent.dropFirst(count)
    }
}
