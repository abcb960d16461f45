import Foundation
import Graphics
import Platform
import ScreenBasics
import Support

/// The user's terminal while it is ours: input, signals, frames, and giving it back.
package final class Terminal {
    /// How long to wait for a terminal that has stopped reading or answering before leaving without it.
    private static let farewellPatience: Seconds = 0.7
    /// More than this still to send is a picture, and not worth waiting for on the way out.
    private static let longestFarewell: Int = 16_384

    package private(set) var size: CellSize = CellSize(columns: 80, rows: 24)
    private let device: TerminalDevice
    private let signals: Signals
    private var painter: Painter
    private var probe: Probe
    private var parser: InputParser = InputParser()
    private var lastInput: Seconds = 0
    private var unsent: ArraySlice<UInt8> = []

    /// Nil graphics are found out by asking the terminal.
    package init(graphics: Graphics?) throws {
        do { device = try TerminalDevice() } catch {
            throw Failure("no terminal to draw on (/dev/tty: \(error)); over SSH, try ssh -t")
        }
        let isUnicode = System.adoptLocale()
        // Before ncurses, which would otherwise install handlers of its own.
        signals = try Signals(Signals.ending + [SIGWINCH, SIGTSTP, SIGCONT])
        probe = Probe(forcing: graphics)
        painter = try Painter(isUnicode: isUnicode, clues: probe.clues)
        acquire()
        unsent += probe.begin() + probe.askMore(about: display.graphics)
        try sendSome()
    }

    package var display: Display { painter.display }
    package var graphicsChoice: GraphicsChoice { painter.choice }

    /// False while the last frame is still on its way. A slow terminal gets fewer frames, never a backlog.
    package var isReadyForFrame: Bool { unsent.isEmpty }

    package func present(_ canvas: Canvas) throws {
        unsent += painter.paint(canvas)
        try sendSome()
    }

    /// Through OSC 52, so that it reaches the user's own clipboard over SSH.
    package func copy(_ text: String) {
        unsent += "\u{1B}]52;c;\(Data(text.utf8).base64EncodedString())\u{7}".utf8
    }

    /// Sleeps until there is input, a signal, a wake-up or the deadline. Throws `Interruption` when it is time to go.
    package func wait(for wakeUp: WakeUp, until deadline: Seconds?, readingInput: Bool = true) throws -> [Input] {
        let patience = readingInput ? parser.patience.map { lastInput + $0 } : nil
        let readable = Poll.wait(
            reading: [
                signals.descriptor, wakeUp.descriptor, readingInput ? device.descriptor : nil, probe.tmux?.answer,
            ].compactMap(\.self),
            writing: unsent.isEmpty ? [] : [device.descriptor], until: [deadline, patience].compactMap(\.self).min())
        wakeUp.reset()
        try signals.takeAll().forEach(handle)
        try sendSome()
        if let answer = probe.tmux?.answer, readable.contains(answer.number) {
            probe.readTmux()
            adapt()
        }
        guard readable.contains(device.descriptor.number) else {
            return patience.map { $0 <= Uptime.now } == true ? parser.giveUp() : []
        }
        defer { adapt() }
        return try readInput()
    }

    /// Puts everything back as it was found.
    package func release() {
        if unsent.count > Self.longestFarewell { unsent = Painter.interruption[...] }
        unsent += painter.leave()
        var deadline = Uptime.now + Self.farewellPatience
        while !unsent.isEmpty, Uptime.now < deadline {
            let before = unsent.count
            Poll.wait(writing: [device.descriptor], until: deadline)
            guard (try? sendSome()) != nil else { break }
            if unsent.count < before { deadline = Uptime.now + Self.farewellPatience }
        }
        if !unsent.isEmpty {
            device.discardUnsentOutput()
            _ = try? device.descriptor.writeSome(painter.farewell[...])
            unsent = []
        }
        // An answer that is still on its way would be typed into the shell.
        while let end = probe.askedAt.map({ $0 + Self.farewellPatience }), Uptime.now < end {
            Poll.wait(reading: [device.descriptor], until: end)
            guard (try? readInput()) != nil else { break }
        }
        device.leaveRawMode()
    }

    private func acquire() {
        device.enterRawMode(onCrashWrite: painter.farewell)
        measure()
    }

    private func measure() {
        unsent += painter.startOver()
        // A window can claim any size; no screen is larger than this.
        size =
            WindowSize(of: device.descriptor).map { CellSize(columns: min($0.columns, 1000), rows: min($0.rows, 500)) }
            ?? size
        unsent += painter.adapt(to: probe, window: WindowSize(of: device.descriptor))
    }

    private func adapt() {
        let before = display.graphics
        unsent += painter.adapt(to: probe, window: WindowSize(of: device.descriptor))
        if display.graphics != before { unsent += probe.askMore(about: display.graphics) }
    }

    private func handle(_ signal: Int32) throws {
        switch signal {
        case SIGWINCH:
            measure()
            unsent += probe.askAboutCellsAgain()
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
        return parser.feed(bytes ?? []).filter { input in
            guard case .reply(let reply) = input else { return true }
            probe.take(reply)
            return false
        }
    }

    private func sendSome() throws {
        guard !unsent.isEmpty else { return }
        guard let count = try? device.descriptor.writeSome(unsent) else { throw Interruption(signal: SIGHUP) }
        unsent = count == unsent.count ? [] : unsent.dropFirst(count)
    }
}
