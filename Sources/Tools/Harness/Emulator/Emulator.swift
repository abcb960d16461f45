import Support

/// What a terminal would show for the bytes it was sent: libvterm for the text, and the strings that it passes over.
package final class Emulator {
    /// The private modes that the harness knows by name.
    enum Mode {
        static let wrapsLines: Int = 7
        static let cursorBlinks: Int = 12
        static let showsCursor: Int = 25
    }

    /// Cells under painted pixels hold a private character from here on, so that text and erasing remove them.
    static let firstPaintedCell: UInt32 = 0xF0000
    /// Enough to look for a recent string, without keeping every picture twice.
    private static let stringsKept: Int = 64
    private static let longestStringKept: Int = 4096

    package private(set) var byteCount: Int = 0
    /// The latest `DCS`, `APC` and `OSC` strings, each with the character that introduced it.
    package private(set) var strings: [String] = []
    /// The private modes that are set, such as 1049 for the alternate screen.
    package private(set) var modes: Set<Int> = [Mode.showsCursor]
    let personality: Personality
    let screen: TextScreen
    private(set) var kitty: KittyMemory = KittyMemory()
    /// Sixel and iTerm2 pictures, in the order they came.
    private(set) var painted: [PlacedPicture] = []
    private var scanner: EscapeScanner = EscapeScanner()
    private var unsentAnswers: String = ""

    init(columns: Int, rows: Int, personality: Personality) {
        self.personality = personality
        screen = TextScreen(columns: columns, rows: rows)
    }

    func feed(_ bytes: [UInt8]) {
        byteCount += bytes.count
        for piece in scanner.scan(bytes) {
            switch piece {
            case .text(let text): screen.write(text)
            case .control(let control): take(control: control)
            case .string(let string): take(string: string[...])
            }
        }
        screen.flush()
    }

    package var hasUnsentAnswers: Bool { !unsentAnswers.isEmpty }

    /// What the terminal has to say to the program since the last call.
    func takeAnswers() -> String {
        let answers = unsentAnswers
        unsentAnswers = ""
        return answers
    }

    private func take(control: [UInt8]) {
        guard let finalByte = control.last else { return }
        let isPrivate = control.has("?")
        switch Unicode.Scalar(finalByte) {
        case "c", "q", "t":
            if let answer = personality.answer(to: String(utf8: control)) { unsentAnswers += answer }
        case "h" where isPrivate:
            modes.formUnion(control.numbers)
        case "l" where isPrivate:
            modes.subtract(control.numbers)
        case "S" where isPrivate:
            return  // libvterm would take this question about sixel for scrolling.
        default:
            break
        }
        // kitty frees its pictures when the screen is cleared, and keeps those of each screen apart.
        if control.has("2J") || control.has("?1049h") { kitty.clear() }
        screen.write([EscapeScanner.escape, UInt8(ascii: "[")])
        screen.write(control)
    }

    private func take(string: ArraySlice<UInt8>) {
        strings.append(String(utf8: string.prefix(Self.longestStringKept)))
        if strings.count > Self.stringsKept { strings.removeFirst() }
        // A picture goes where the text before it has left the cursor.
        screen.flush()
        let cursor = screen.cursor
        if let picture = PlacedPicture(sixel: string, at: cursor, cell: personality.cell) {
            paint(picture)
        } else if let picture = PlacedPicture(iTerm2: string, at: cursor) {
            paint(picture)
        } else {
            kitty.take(string, cursor: cursor)
        }
    }

    private func paint(_ picture: PlacedPicture) {
        guard let marker = Unicode.Scalar(Self.firstPaintedCell + UInt32(painted.count)) else { return }
        painted.append(picture)
        let markers = String(repeating: Character(marker), count: picture.columns.count)
        for y in picture.rows {
            let moveCursor = "\u{1B}[\(y + 1);\(picture.columns.lowerBound + 1)H"
            screen.write(Array((moveCursor + markers).utf8))
        }
    }
}
