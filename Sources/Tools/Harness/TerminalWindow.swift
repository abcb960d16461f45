import Platform
import Support

/// The terminal's side of a session: it reads what the program writes into an emulator, and sends the answers back.
struct TerminalWindow {
    /// The pixels that the window size claims for a cell. A personality may give others when it is asked.
    private static let cellWidth: Int = 8
    private static let cellHeight: Int = 16
    /// More than a pseudo-terminal gives at once.
    private static let longestRead: Int = 65_536

    let emulator: Emulator
    /// Nil once the window has been closed.
    private(set) var device: PseudoTerminal?
    private(set) var lastOutput: Seconds = 0
    var isReading: Bool = true
    /// While false, the answers pile up.
    var isAnswering: Bool = true {
        didSet { sendAnswers() }
    }

    init(device: PseudoTerminal, columns: Int, rows: Int, personality: Personality) {
        self.device = device
        emulator = Emulator(columns: columns, rows: rows, personality: personality)
        announceSize()
    }

    /// Whether it is as a shell left it.
    var isRestored: Bool {
        guard let device, device.isCooked else { return false }
        let harmlessModes = [Emulator.Mode.wrapsLines, Emulator.Mode.cursorBlinks]
        return emulator.modes.subtracting(harmlessModes) == [Emulator.Mode.showsCursor]
    }

    func resize(columns: Int, rows: Int) {
        emulator.screen.resize(columns: columns, rows: rows)
        announceSize()
    }

    mutating func close() {
        device = nil
    }

    /// False if there was nothing to read.
    @discardableResult
    mutating func readSome() -> Bool {
        guard isReading, let descriptor = device?.descriptor else { return false }
        guard let bytes = try? descriptor.read(upTo: Self.longestRead), !bytes.isEmpty else { return false }
        lastOutput = Uptime.now
        emulator.feed(bytes)
        sendAnswers()
        return true
    }

    mutating func readAll() {
        var mayHaveMore = true
        while mayHaveMore {
            mayHaveMore = readSome()
        }
    }

    private func sendAnswers() {
        guard isAnswering else { return }
        // The program may have ended without waiting for its answers.
        try? device?.descriptor.write(emulator.takeAnswers())
    }

    private func announceSize() {
        device?.resize(
            columns: emulator.columns, rows: emulator.rows,
            pixelWidth: emulator.columns * Self.cellWidth, pixelHeight: emulator.rows * Self.cellHeight)
    }
}
