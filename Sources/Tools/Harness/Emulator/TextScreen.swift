import CVterm
import Support

/// A cell's place on the screen, counted from 0 at the top left.
struct CellPosition {
    let x: Int
    let y: Int
}

/// libvterm: the characters and colours in a terminal's cells.
final class TextScreen {
    /// Room for a character and five combining marks, at four bytes each.
    private static let bytesPerCell: Int = 24

    private(set) var columns: Int
    private(set) var rows: Int
    private let terminal: OpaquePointer?
    private let screen: OpaquePointer?
    private var unwritten: [UInt8] = []

    init(columns: Int, rows: Int) {
        self.columns = columns
        self.rows = rows
        terminal = vterm_new(Int32(rows), Int32(columns))
        vterm_set_utf8(terminal, 1)
        screen = vterm_obtain_screen(terminal)
        vterm_screen_enable_altscreen(screen, 1)
        vterm_screen_reset(screen, 1)
    }

    deinit {
        vterm_free(terminal)
    }

    var cursor: CellPosition {
        var position = VTermPos()
        vterm_state_get_cursorpos(vterm_obtain_state(terminal), &position)
        return CellPosition(x: Int(position.col), y: Int(position.row))
    }

    func line(_ y: Int) -> String {
        var buffer = [CChar](repeating: 0, count: columns * Self.bytesPerCell)
        let area = VTermRect(start_row: Int32(y), end_row: Int32(y + 1), start_col: 0, end_col: Int32(columns))
        let count = vterm_screen_get_text(screen, &buffer, buffer.count, area)
        return buffer.withUnsafeBytes { String(utf8: $0.prefix(count)) }
    }

    func cell(x: Int, y: Int) -> ScreenCell {
        screen_cell(screen, VTermPos(row: Int32(y), col: Int32(x)))
    }

    func resize(columns: Int, rows: Int) {
        self.columns = columns
        self.rows = rows
        vterm_set_size(terminal, Int32(rows), Int32(columns))
    }

    /// The bytes take effect at the next `flush`.
    func write(_ bytes: [UInt8]) {
        unwritten += bytes
    }

    /// libvterm 0.1 garbles a character that is split between two writes, so half of one waits for the rest.
    func flush() {
        let count = startOfSplitCharacter ?? unwritten.count
        unwritten.withUnsafeBytes { bytes in
            _ = vterm_input_write(terminal, bytes.baseAddress?.assumingMemoryBound(to: CChar.self), count)
        }
        unwritten.removeFirst(count)
    }

    private var startOfSplitCharacter: Int? {
        guard let start = unwritten.lastIndex(where: { !UTF8.isContinuation($0) }) else { return nil }
        let arrived = unwritten.count - start
        return arrived < Self.characterLength(firstByte: unwritten[start]) ? start : nil
    }

    private static func characterLength(firstByte: UInt8) -> Int {
        switch firstByte {
        case 0xF0...: 4
        case 0xE0...: 3
        case 0xC0...: 2
        default: 1
        }
    }
}
