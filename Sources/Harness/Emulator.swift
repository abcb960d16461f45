import CVterm
import Support

/// What a terminal would show for the bytes it was sent: libvterm for the text, and the strings that it passes over.
package final class Emulator {
    package private(set) var columns: Int
    package private(set) var rows: Int
    package private(set) var byteCount: Int = 0
    /// The latest `DCS`, `APC` and `OSC` strings, each with the character that introduced it.
    package private(set) var strings: [String] = []
    /// The private modes that are set, such as 1049 for the alternate screen.
    package private(set) var modes: Set<Int> = [25]
    private let terminal: OpaquePointer?
    private let screen: OpaquePointer?
    private var text: [UInt8] = []
    /// The escape sequence that has begun.
    private var sequence: [UInt8] = []

    init(columns: Int, rows: Int) {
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
            text += sequence
        default: text += sequence
        }
        sequence.removeAll(keepingCapacity: true)
    }

    private func take(string: ArraySlice<UInt8>) {
        strings = strings.suffix(63) + [String(utf8: string.prefix(1 << 12))]
    }

    private func take(control: ArraySlice<UInt8>) {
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
