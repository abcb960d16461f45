import Demo
import Harness
import Support

@testable import Fixtures

/// Seeded nonsense for a browser: every key but those that end it, the mouse, pastes and resizes.
struct Monkey {
    /// `s` comes only with a folder, or the next random keys would name one anywhere.
    private static let keys: [String] =
        "jjjkkhlgG+-fffrvvi ppza*cuxyo?/:\t\r\u{2}\u{4}\u{6}\u{15}\u{17}\u{7F}0123457.é日".map(String.init)
        + [
            "[A", "[B", "[C", "[D", "[5~", "[6~", "[6~", "[6~", "[H", "[F", "[Z", "[99;99R", "[200~row\n1\u{1B}[201~",
            "s~/out\r",
        ].map { "\u{1B}" + $0 }

    let session: TerminalSession
    var random: SeededRandom
    private var syncCount = 0

    init(_ session: TerminalSession, seed: Int) {
        (self.session, random) = (session, SeededRandom(seed: seed))
    }

    /// Three rows in five are good. The others stall, reset, lie about their length or are rubbish.
    static func isGood(_ row: Int) -> Bool { row % 10 >= 4 }

    static func site() throws -> TestSite {
        try TestSite { visit in
            let number = TestSite.number(of: visit)
            var (picture, random) = (TestSite.picture(number), SeededRandom(seed: number))
            switch number % 10 {
            case 0: return Reply(body: picture, fault: number % 20 == 0 ? .silence : .stall(after: 70))
            case 1: return Reply(body: picture, fault: .reset(after: 70))
            case 2:
                return Reply(
                    headers: ["Content-Length": number % 20 == 2 ? "70" : "99999"], body: picture,
                    fault: .close(after: 9999))
            case 3:
                picture[(number % 20 == 3 ? 0 : 40)...] = ArraySlice((0..<500).map { _ in UInt8(random.below(256)) })
                return Reply(body: picture)
            default: return nil
            }
        }
    }

    mutating func play(steps: Int) throws {
        for step in 0..<steps {
            switch random.below(20) {
            case 0: session.resize(columns: 2 + random.below(200), rows: 2 + random.below(70))
            case 1, 2:
                try session.press("\u{1B}[<\(random.pick([0, 2, 64, 65]));\(random.below(130));\(random.below(50))M")
            default: try session.press(random.pick(Self.keys))
            }
            // Unpaced, most keys would be taken in one go and never reach the pipeline.
            let before = session.lastOutput
            if step % 2 == 0 { try? waitUntil("it draws", patience: 0.02) { session.lastOutput > before } }
        }
    }

    /// Brings back the plain list, whatever state the screen is in.
    mutating func tidyUp() throws {
        session.resize(columns: 120, rows: 40)
        try session.press("\u{1B}\u{1B}\u{1B}\u{1B}x")
        while true {
            let screen = try settledText()
            let (header, hasInspector) = (screen.prefix { $0 != "\n" }, screen.contains("isExecuting"))
            let mends = [
                (screen.contains("In progress"), "\u{1B}"), (header.contains(" rows"), "\t"),
                (header.contains("matching"), "\u{1B}"),
                (header.contains("policy:"), hasInspector ? "p" : "i"), (hasInspector, "i"),
                (!header.contains("filter: none"), "f"),
                (screen.split(separator: "\n")[1].contains(/[○◐●✗]/) == false, "v"),
            ]
            guard let key = mends.first(where: \.0)?.1 else {
                return try session.press(String(repeating: "-", count: 16) + "++")
            }
            try session.press(key)
        }
    }

    /// The screen once every key so far has been handled: a number is typed after them, and waited for.
    private mutating func settledText() throws -> String {
        syncCount += 1
        try session.press(":\(syncCount)x")
        try session.wait(for: "go to row: \(syncCount)x")
        // The header is drawn first, so only the next frame's header shows that this frame is whole.
        try session.press("x")
        try session.wait(for: "go to row: \(syncCount)xx")
        let text = session.text
        try session.press("\u{15}\r")
        return text
    }
}
