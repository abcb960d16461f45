import Foundation
import Graphics
import Platform
import ScreenBasics
import Support

/// The user's terminal while it is ours: input, signals, frames, and giving it back.
package final class Terminal {
    /// How long to wait for a terminal that has stopped reading or answering before leaving without it.
    private static let farewellPatience: Seconds = 0.7
    /// A window can claim any size; no screen is larger than this.
    private static let largestSize: CellSize = CellSize(columns: 1000, rows: 500)

    package private(set) var size: CellSize = CellSize(columns: 80, rows: 24)
    private var line: TerminalLine
    private let signals: Signals
    private var painter: Painter
    private var probe: Probe
    private var parser: InputParser = InputParser()
    private var lastRead: Seconds = Uptime.now

    /// Nil graphics are found out by asking the terminal.
    package init(graphics: Graphics?) throws {
        line = try TerminalLine()
        let isUnicode = System.adoptLocale()
        // Before ncurses, which would otherwise install handlers of its own.
        signals = try Signals(Signals.ending + [SIGWINCH, SIGTSTP, SIGCONT])
        probe = Probe(forcing: graphics)
        painter = try Painter(isUnicode: isUnicode, clues: probe.clues)
        acquire()
        line.enqueue(probe.begin())
        line.enqueue(probe.askMore(about: display.graphics))
        try line.sendSome()
    }

    package var display: Display { painter.display }
    package var graphicsChoice: GraphicsChoice { painter.choice }

    /// False while the last frame is still on its way. A slow terminal gets fewer frames, never a backlog.
    package var isReadyForFrame: Bool { !line.hasUnsent }

    package func present(_ canvas: Canvas) throws {
        line.enqueue(painter.paint(canvas))
        try line.sendSome()
    }

    /// Through OSC 52, so that it reaches the user's own clipboard over SSH.
    package func copy(_ text: String) {
        let encoded = Data(text.utf8).base64EncodedString()
        line.enqueue(Array("\u{1B}]52;c;\(encoded)\u{7}".utf8))
    }

    /// Sleeps until there is input, a signal, a wake-up or the deadline. Throws `Interruption` when it is time to go.
    package func wait(for wakeUp: WakeUp, until deadline: Seconds?, readingInput: Bool = true) throws -> [Input] {
        var reading = [signals.descriptor, wakeUp.descriptor]
        var deadline = deadline
        if readingInput {
            reading.append(line.descriptor)
            if let giveUpTime { deadline = min(deadline ?? .infinity, giveUpTime) }
        }
        if let tmux = probe.tmuxOutput { reading.append(tmux) }
        let writing = line.hasUnsent ? [line.descriptor] : []
        let readable = Poll.wait(reading: reading, writing: writing, until: deadline)

        wakeUp.reset()
        for signal in signals.takeAll() {
            try handle(signal)
        }
        try line.sendSome()
        if let tmux = probe.tmuxOutput, readable.contains(tmux.number) {
            probe.readTmux()
            adapt()
        }
        if readable.contains(line.descriptor.number) {
            let received = try receive()
            if received.hasReplies { adapt() }
            return received.inputs
        }
        guard readingInput, let giveUpTime, Uptime.now >= giveUpTime else { return [] }
        return parser.giveUp()
    }

    /// Puts everything back as it was found.
    package func release() {
        line.dropLongBacklog()
        line.enqueue(painter.leave())
        try? line.sendAll(patience: Self.farewellPatience)
        if line.hasUnsent { line.replaceBacklog(with: painter.farewell) }
        try? waitForLateReplies()
        line.device.leaveRawMode()
    }

    /// When to stop waiting for the rest of a key or a paste, if one has begun.
    private var giveUpTime: Seconds? {
        guard let patience = parser.patience else { return nil }
        return lastRead + patience
    }

    /// An answer that is still on its way would be typed into the shell.
    private func waitForLateReplies() throws {
        while case .waiting(_, let askedAt) = probe.state {
            let deadline = askedAt + Self.farewellPatience
            guard Uptime.now < deadline else { return }
            Poll.wait(reading: [line.descriptor], until: deadline)
            _ = try receive()
        }
    }

    private func acquire() {
        line.device.enterRawMode(onCrashWrite: painter.farewell)
        measure()
    }

    private func measure() {
        line.enqueue(painter.startOver())
        let window = line.window
        if let window {
            size = CellSize(
                columns: min(window.columns, Self.largestSize.columns), rows: min(window.rows, Self.largestSize.rows))
        }
        line.enqueue(painter.adapt(to: probe, window: window))
    }

    private func adapt() {
        let earlierGraphics = display.graphics
        line.enqueue(painter.adapt(to: probe, window: line.window))
        if display.graphics != earlierGraphics { line.enqueue(probe.askMore(about: display.graphics)) }
    }

    private func handle(_ signal: Int32) throws {
        switch signal {
        case SIGWINCH:
            measure()
            line.enqueue(probe.askAboutCellsAgain())
        case SIGCONT:
            acquire()
        case SIGTSTP:
            release()
            signals.stopProcess()
            acquire()
        default:
            throw Interruption(signal: signal)
        }
    }

    /// Reads what has come. Replies go to the probe, and the rest is returned.
    private func receive() throws -> (inputs: [Input], hasReplies: Bool) {
        let bytes = try line.read()
        lastRead = Uptime.now
        var inputs: [Input] = []
        var hasReplies = false
        for input in parser.feed(bytes) {
            if case .reply(let reply) = input {
                probe.take(reply)
                hasReplies = true
            } else {
                inputs.append(input)
            }
        }
        return (inputs, hasReplies)
    }
}
