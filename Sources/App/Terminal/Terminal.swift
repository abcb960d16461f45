import Foundation
import Graphics
import Platform
import ScreenBasics
import Support

/// The user's terminal while it is ours: input, signals, frames, and giving it back.
package final class Terminal {
    /// Longer than the time between two keys of someone who is stepping through a list.
    private static let restAfterInput: Seconds = 0.25
    /// A window can claim any size; no screen is larger than this.
    private static let largestSize: CellSize = CellSize(columns: 1000, rows: 500)

    package private(set) var size: CellSize = CellSize(columns: 80, rows: 24)
    var line: TerminalLine
    var painter: Painter
    var pacer: Pacer {
        didSet { line.device.expectAnswers(count: pacer.openQuestionCount) }
    }
    private let signals: Signals
    private var probe: Probe
    /// Nil outside tmux.
    private var tmux: TmuxWatch?
    private var parser: InputParser = InputParser()
    private var lastRead: Seconds = Uptime.now
    /// Until then, the selection counts as moving.
    private(set) var restTime: Seconds = 0

    /// Nil graphics are found out by asking the terminal.
    package init(graphics: Graphics?) throws {
        line = try TerminalLine()
        let isUnicode = System.adoptLocale()
        // Before ncurses, which would otherwise install handlers of its own.
        signals = try Signals(Signals.ending + [SIGWINCH, SIGTSTP, SIGCONT])
        probe = Probe(forcing: graphics)
        painter = try Painter(isUnicode: isUnicode, clues: probe.clues)
        pacer = Pacer(route: TerminalRoute(environment: probe.clues.environment))
        if probe.clues.environment["TMUX"] != nil { tmux = TmuxWatch() }
        tmux?.askSoon()
        tmux?.askIfDue(at: Uptime.now)
        acquire()
        ask(probe.begin())
        ask(probe.askMore(about: display.graphics))
        try line.sendSome()
    }

    package var display: Display { painter.display }
    package var graphicsChoice: GraphicsChoice { painter.choice }
    /// As far as tmux has told.
    package var hasLeftView: Bool { graphicsChoice.isInTmux && tmux?.hasLeftView == true }

    /// A slow terminal gets fewer frames, never a backlog. Nil while it has not even taken the last one.
    var nextFrameTime: Seconds? { line.hasUnsent ? nil : pacer.nextFrameTime }

    /// When to draw again although nothing has changed, to send the pictures that were held back.
    var sharpeningTime: Seconds? {
        guard painter.owesPictures else { return nil }
        return max(restTime, pacer.endOfPictureHold(at: Uptime.now) ?? 0)
    }

    package func present(_ canvas: Canvas) throws {
        let isMoving = Uptime.now < restTime
        let holdsPictures = pacer.endOfPictureHold(at: Uptime.now) != nil
        let ration = pacer.pictureAllowance.map { Ration(bytes: $0, isMoving: isMoving, holdsPictures: holdsPictures) }
        let frame = painter.paint(canvas, ration: ration)
        if !frame.isEmpty { tmux?.noteFrame() }
        // Answers would hide the silence by which a paste that has lost its end is known.
        line.enqueue(pacer.send(frame, at: Uptime.now, mayAsk: !parser.isInPaste))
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
        } else {
            pacer.stopTiming()
        }
        tmux?.askIfDue(at: Uptime.now)
        if let time = tmux?.nextQuestionTime { deadline = min(deadline ?? .infinity, time) }
        if let output = tmux?.output { reading.append(output) }
        let writing = line.hasUnsent ? [line.descriptor] : []
        let readable = Poll.wait(reading: reading, writing: writing, until: deadline)

        wakeUp.reset()
        for signal in signals.takeAll() {
            try handle(signal)
        }
        try line.sendSome()
        if let output = tmux?.output, readable.contains(output.number) { hearFromTmux() }
        if readable.contains(line.descriptor.number) {
            let received = try receive()
            if received.hasReplies { adapt() }
            if !received.inputs.isEmpty { note(received.inputs) }
            return received.inputs
        }
        guard readingInput, let giveUpTime, Uptime.now >= giveUpTime else { return [] }
        return parser.giveUp()
    }

    /// Reads what has come. Replies go to the probe and the pacer, and the rest is returned.
    func receive() throws -> (inputs: [Input], hasReplies: Bool) {
        let bytes = try line.read()
        lastRead = Uptime.now
        var inputs: [Input] = []
        var hasReplies = false
        for input in parser.feed(bytes) {
            if case .reply(let reply) = input {
                probe.take(reply)
                if reply.isAttributes { pacer.takeAnswer(at: lastRead) }
                if let isGained = reply.focus { tmux?.noteFocus(isGained: isGained, at: lastRead) }
                hasReplies = true
            } else {
                inputs.append(input)
            }
        }
        return (inputs, hasReplies)
    }

    private func note(_ inputs: [Input]) {
        restTime = lastRead + Self.restAfterInput
        tmux?.askSoon()
        if inputs.contains(.key(.redraw)) { measure() }
    }

    private func hearFromTmux() {
        guard let finding = tmux?.read() else { return }
        if let answer = finding.answer { probe.take(tmuxAnswer: answer) }
        adapt()
        if finding.hasLostPictures { line.enqueue(painter.forgetWhatKittyHolds()) }
    }

    /// When to stop waiting for the rest of a key or a paste, if one has begun.
    private var giveUpTime: Seconds? {
        guard let patience = parser.patience else { return nil }
        return lastRead + patience
    }

    /// Sends one of the probe's rounds of questions.
    private func ask(_ round: [UInt8]) {
        guard !round.isEmpty else { return }
        line.enqueue(round)
        pacer.noteProbeQuestion(at: Uptime.now)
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
        if display.graphics != earlierGraphics { ask(probe.askMore(about: display.graphics)) }
        ask(probe.askAboutColors(beyond: display.colors))
    }

    private func handle(_ signal: Int32) throws {
        switch signal {
        case SIGWINCH:
            measure()
            tmux?.noteResize(at: Uptime.now)
            ask(probe.askAboutCellsAgain())
        case SIGCONT:
            acquire()
        case SIGTSTP:
            dropWaitingKeys()
            release()
            signals.stopProcess()
            acquire()
        default:
            dropWaitingKeys()
            throw Interruption(signal: signal)
        }
    }
}
