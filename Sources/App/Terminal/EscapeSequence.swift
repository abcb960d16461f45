/// The sequences that are sent to the terminal without going through ncurses.
enum EscapeSequence {
    static let escape: UInt8 = 0x1B
    static let bell: UInt8 = 0x07
    /// Ends a `DCS`, `APC` or `OSC` string.
    static let stringEnd: [UInt8] = Array("\u{1B}\\".utf8)

    /// Mouse buttons and wheel, in the form that has no size limit, and marked pastes.
    static let inputModesOn: [UInt8] = Array("\u{1B}[?1000h\u{1B}[?1006h\u{1B}[?2004h".utf8)
    static let inputModesOff: [UInt8] = Array("\u{1B}[?1004l\u{1B}[?2004l\u{1B}[?1006l\u{1B}[?1000l".utf8)
    /// With `focus-events on`, tmux then says when our window is shown again or a terminal attaches.
    static let focusReportsOn: [UInt8] = Array("\u{1B}[?1004h".utf8)

    /// The terminal shows nothing of what comes between these two until it has it all.
    /// kitty 0.26 garbles the first sequence after the start if it comes in two reads, so a short, idle one goes there.
    static let beginFrame: [UInt8] = Array("\u{1B}[?2026h".utf8) + saveCursor
    static let endFrame: [UInt8] = Array("\u{1B}[?2026l".utf8)

    /// "What are you?" Every terminal answers this, and not before it has taken in all that came earlier.
    static let attributesQuestion: [UInt8] = Array("\u{1B}[c".utf8)
    /// No key begins like that answer.
    static let answerStart: [UInt8] = Array("\u{1B}[?".utf8)

    /// Ends any half-sent sequence or frame.
    static let interruption: [UInt8] = [cancel] + stringEnd + endFrame

    private static let cancel: UInt8 = 0x18
    private static let saveCursor: [UInt8] = Array("\u{1B}7".utf8)
    private static let restoreCursor: [UInt8] = Array("\u{1B}8".utf8)
    private static let resetColors: [UInt8] = Array("\u{1B}[m".utf8)

    /// Both are counted from 0.
    static func move(toColumn x: Int, row y: Int) -> [UInt8] {
        Array("\u{1B}[\(y + 1);\(x + 1)H".utf8)
    }

    static func erase(cells count: Int) -> [UInt8] {
        Array("\u{1B}[\(count)X".utf8)
    }

    /// Leaves the cursor and the colours where ncurses believes they are.
    static func keepingCursor(_ bytes: [UInt8]) -> [UInt8] {
        guard !bytes.isEmpty else { return [] }
        return saveCursor + resetColors + bytes + restoreCursor
    }

    /// Asks tmux to hand a sequence on to the terminal outside it.
    static func throughTmux(_ bytes: [UInt8]) -> [UInt8] {
        let pieces = bytes.split(separator: escape, omittingEmptySubsequences: false)
        var wrapped = Array("\u{1B}Ptmux;".utf8)
        wrapped += pieces.joined(separator: [escape, escape])
        wrapped += stringEnd
        return wrapped
    }
}
