import Harness
import Platform
import Support

/// Seeded nonsense for a browser: every key but those that end it, the mouse, pastes and resizes.
struct Monkey {
    /// A key that is here more than once is pressed more often.
    private static let keys: [String] = {
        let commands = "jjjkkhlgG+-fffrvvi ppza*cuxyoFRV?/:\t\r".map(String.init)
        let controls = [Keys.controlB, Keys.controlD, Keys.controlF, Keys.controlU, Keys.controlW, Keys.backspace]
        let text = "0123457.é日".map(String.init)
        let arrows = ["[A", "[B", "[C", "[D"].map { Keys.escape + $0 }
        let jumps = ["[5~", "[6~", "[6~", "[6~", "[H", "[F"].map { Keys.escape + $0 }
        let strangers = ["[Z", "[99;99R"].map { Keys.escape + $0 }
        // `s` comes only with a folder, or the next random keys would name one anywhere.
        let phrases = [Keys.paste("row\n1"), Keys.escape + "s~/out\r", Keys.escape + "windex % 2\r"]
        return Array([commands, controls, text, arrows, jumps, strangers, phrases].joined())
    }()
    private static let closeEverything = String(repeating: Keys.escape, count: 4)
    /// A little more than a frame. Many keys change nothing, and then no frame comes.
    private static let longestPause: Seconds = 0.02

    let session: TerminalSession
    var random: SeededRandom
    private var syncCount = 0

    init(_ session: TerminalSession, seed: Int) {
        self.session = session
        random = SeededRandom(seed: seed)
    }

    mutating func play(steps: Int) throws {
        for step in 0..<steps {
            try doSomething()
            // Unpaced, most keys would be taken in one go and never reach the pipeline.
            if step.isMultiple(of: 2) { pauseForAFrame() }
        }
    }

    /// Brings back the plain list, whatever state the screen is in.
    mutating func tidyUp() throws {
        session.resize(columns: 120, rows: 40)
        try waitUntilKeysAreTaken()
        let cancelSave = "x"
        try session.press(Self.closeEverything + cancelSave)
        while let key = Self.keyTowardsPlainList(from: try settledLines()) {
            try session.press(key)
        }
        let ownPicturesAndNames = "F0F"
        try session.press(ownPicturesAndNames)
        let smallestPictures = String(repeating: "-", count: 16)
        try session.press(smallestPictures + "++")
    }

    /// Keys that wait for a question are dropped if it is refused, so these are pressed until they show.
    private mutating func waitUntilKeysAreTaken() throws {
        syncCount += 1
        let marker = "\(syncCount)x"
        try waitUntil("the browser takes keys") {
            try session.press(Self.closeEverything + ":" + marker)
            pauseForAFrame()
            return session.lines.contains { $0.contains("go to row: " + marker) }
        }
    }

    private mutating func doSomething() throws {
        switch random.below(20) {
        case 0:
            session.resize(columns: 2 + random.below(200), rows: 2 + random.below(70))
        case 1, 2:
            let button = random.pick(Keys.Button.allCases)
            try session.press(Keys.mouse(button, x: random.below(130), y: random.below(50)))
        default:
            try session.press(random.pick(Self.keys))
        }
    }

    private func pauseForAFrame() {
        let before = session.lastOutput
        let end = Uptime.now + Self.longestPause
        while session.lastOutput == before, Uptime.now < end {
            Poll.wait(until: Uptime.now + 0.001)
        }
    }

    /// Nil if the screen is the plain list.
    private static func keyTowardsPlainList(from lines: [String]) -> String? {
        let header = lines[0]
        let hasSave = lines.contains { $0.contains("In progress") }
        let hasInspector = lines.contains { $0.contains("isExecuting") }
        let isGrid = !lines[1].contains(/[○◐●✗]/)
        if hasSave { return Keys.escape }
        if header.contains(" rows") { return "\t" }
        if header.contains("matching") { return Keys.escape }
        // The policy changes only while the inspector is open.
        if header.contains("policy:") { return hasInspector ? "p" : "i" }
        if hasInspector { return "i" }
        if !header.contains("filter: none") { return "f" }
        if isGrid { return "v" }
        return nil
    }

    /// The screen's lines that are not blank, once every key so far has been handled: a number is typed after them,
    /// and waited for.
    private mutating func settledLines() throws -> [String] {
        syncCount += 1
        try session.press(":\(syncCount)x")
        try session.wait(for: "go to row: \(syncCount)x")
        // The header is drawn first, so only the next frame's header shows that this frame is whole.
        try session.press("x")
        try session.wait(for: "go to row: \(syncCount)xx")
        let lines = session.lines.filter { !$0.isEmpty }
        try session.press(Keys.controlU + "\r")
        return lines
    }
}
