import CVterm
import Imaging
import Support
import Terminal

/// What a terminal says about itself.
package struct Personality: Sendable {
    package static let plain: Personality = Personality()

    let name: String?
    let hasSixel: Bool
    let cell: PixelSize

    package init(name: String? = nil, hasSixel: Bool = false, cell: PixelSize = PixelSize(8, 16)) {
        (self.name, self.hasSixel, self.cell) = (name, hasSixel, cell)
    }

    func answer(to question: String) -> String? {
        [
            "c": "\u{1B}[?62;\(hasSixel ? "4;" : "")22c", ">0q": name.map { "\u{1B}P>|\($0)\u{1B}\\" },
            "16t": "\u{1B}[6;\(cell.height);\(cell.width)t",
        ][question] ?? nil
    }
}

/// What a terminal would show for the bytes it was sent: libvterm for the text, and the strings that it passes over.
package final class Emulator {
    /// Cells under painted pixels hold a private character from here on, so that text and erasing remove them.
    private static let firstPaintedCell: UInt32 = 0xF0000

    package private(set) var columns: Int
    package private(set) var rows: Int
    package private(set) var byteCount: Int = 0
    /// The latest `DCS`, `APC` and `OSC` strings, each with the character that introduced it.
    package private(set) var strings: [String] = []
    /// The private modes that are set, such as 1049 for the alternate screen.
    package private(set) var modes: Set<Int> = [25]
    /// Not yet sent to the program.
    var answers: String = ""
    private var pictures: PictureMemory = PictureMemory()
    private let personality: Personality
    private let terminal: OpaquePointer?
    private let screen: OpaquePointer?
    private var text: [UInt8] = []
    /// The escape sequence that has begun.
    private var sequence: [UInt8] = []

    init(columns: Int, rows: Int, personality: Personality) {
        self.personality = personality
        (self.columns, self.rows) = (columns, rows)
        terminal = vterm_new(Int32(rows), Int32(columns))
        vterm_set_utf8(terminal, 1)
        screen = vterm_obtain_screen(terminal)
        vterm_screen_enable_altscreen(screen, 1)
        vterm_screen_reset(screen, 1)
    }

    deinit {
        vterm_free(terminal)
    }

    package var lines: [String] { (0..<rows).map(line) }

    package func line(_ y: Int) -> String {
        var buffer = [CChar](repeating: 0, count: columns * 24)
        let area = VTermRect(start_row: Int32(y), end_row: Int32(y + 1), start_col: 0, end_col: Int32(columns))
        let count = vterm_screen_get_text(screen, &buffer, buffer.count, area)
        return buffer.withUnsafeBytes { String(utf8: $0.prefix(count)) }
    }

    package func character(x: Int, y: Int) -> Unicode.Scalar? {
        Unicode.Scalar(screen_character(screen, VTermPos(row: Int32(y), col: Int32(x))))
    }

    /// The colour that fills a cell, as 0xRRGGBB.
    package func colour(x: Int, y: Int) -> Int? {
        let value = Int(screen_background(screen, VTermPos(row: Int32(y), col: Int32(x))))
        return value < 0 ? nil : value
    }

    /// The palette number of a cell's text; 0 if it has none.
    package func textColour(x: Int, y: Int) -> Int {
        var marks: [UInt32] = [0, 0, 0]
        return Int(screen_placeholder(screen, VTermPos(row: Int32(y), col: Int32(x)), &marks))
    }

    /// How many pictures have been sent, and how many a kitty still holds.
    package var pictureCounts: (received: Int, held: Int) { (pictures.receivedCount, pictures.held.count) }

    /// The real pixel in the middle of a cell, if a picture lies there.
    package func pixel(x: Int, y: Int) -> Pixel? {
        let scalar = character(x: x, y: y)?.value ?? 0
        if scalar == 0x10EEEE {
            var marks: [UInt32] = [0, 0, 0]
            let low = Int(screen_placeholder(screen, VTermPos(row: Int32(y), col: Int32(x)), &marks))
            guard
                let bitmap = pictures.held.first(where: { $0.key == (placeholderNumber(marks[2]) ?? 0) << 24 | low })?
                    .value.bitmap,
                let row = placeholderNumber(marks[0]), let column = placeholderNumber(marks[1])
            else { return nil }
            return bitmap[(2 * column + 1) * personality.cell.width / 2, (2 * row + 1) * personality.cell.height / 2]
        }
        if scalar >= Self.firstPaintedCell {
            return pictures.painted[Int(scalar - Self.firstPaintedCell)].pixel(x: x, y: y)
        }
        return pictures.placed.values.lazy.compactMap { $0.pixel(x: x, y: y) }.first
    }

    private func placeholderNumber(_ mark: UInt32) -> Int? { Placeholder.marks.firstIndex(of: mark) }

    func resize(columns: Int, rows: Int) {
        (self.columns, self.rows) = (columns, rows)
        vterm_set_size(terminal, Int32(rows), Int32(columns))
    }

    func feed(_ bytes: [UInt8]) {
        byteCount += bytes.count
        for byte in bytes {
            if sequence.isEmpty, byte != 0x1B { text.append(byte) } else { continueSequence(with: byte) }
        }
        flushText()
    }

    private func continueSequence(with byte: UInt8) {
        sequence.append(byte)
        guard sequence.count >= 2 else { return }
        switch Unicode.Scalar(sequence[1]) {
        case "P", "_", "]":
            let isTerminated = byte == UInt8(ascii: "\\") && sequence[sequence.count - 2] == 0x1B
            guard isTerminated || byte == 0x07 || byte == 0x18 else { return }
            flushText()
            take(string: sequence.dropFirst().dropLast(isTerminated ? 2 : 1))
        case "[":
            guard sequence.count > 2, byte >= 0x40 || byte == 0x18 else { return }
            take(control: sequence.dropFirst(2))
            // libvterm takes a question about sixel for scrolling.
            if !(byte == UInt8(ascii: "S") && sequence.has("?", at: 2)) { text += sequence }
        default: text += sequence
        }
        sequence.removeAll(keepingCapacity: true)
    }

    private func take(string: ArraySlice<UInt8>) {
        strings = strings.suffix(63) + [String(utf8: string.prefix(1 << 12))]
        var cursor = VTermPos()
        vterm_state_get_cursorpos(vterm_obtain_state(terminal), &cursor)
        guard let placed = pictures.take(string, cursor: (Int(cursor.col), Int(cursor.row)), cell: personality.cell),
            let cell = Unicode.Scalar(Self.firstPaintedCell + UInt32(pictures.painted.count - 1))
        else { return }
        for y in placed.rows {
            text +=
                "\u{1B}[\(y + 1);\(placed.columns.lowerBound + 1)H\(String(repeating: "\(cell)", count: placed.columns.count))"
                .utf8
        }
    }

    private func take(control: ArraySlice<UInt8>) {
        if [UInt8(ascii: "c"), UInt8(ascii: "q"), UInt8(ascii: "t")].contains(control.last) {
            answers += personality.answer(to: String(utf8: control)) ?? ""
        }
        if control.has("2J") || control.has("?1049h") { pictures.clear() }
        guard control.has("?") else { return }
        let numbers = control.split { !$0.isDigit }.compactMap { Int(String(utf8: $0)) }
        if control.last == UInt8(ascii: "h") { modes.formUnion(numbers) }
        if control.last == UInt8(ascii: "l") { modes.subtract(numbers) }
    }

    /// libvterm 0.1 garbles a character that is split between two writes, so half of one waits for the rest.
    private func flushText() {
        let lead = text.lastIndex { !UTF8.isContinuation($0) } ?? 0
        let isSplit = !text.isEmpty && text[lead] >= 0xC0 && text.count - lead < (~text[lead]).leadingZeroBitCount
        let count = isSplit ? lead : text.count
        text.withUnsafeBytes {
            _ = vterm_input_write(terminal, $0.baseAddress?.assumingMemoryBound(to: CChar.self), count)
        }
        text.removeFirst(count)
    }
}
