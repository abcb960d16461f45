/// Sorts what a program writes into text and escape sequences, wherever the reads happen to split it.
struct EscapeScanner {
    enum Piece: Equatable {
        /// Characters, and the short sequences that only libvterm cares about.
        case text([UInt8])
        /// What follows `ESC [`, up to and with the final letter.
        case control([UInt8])
        /// A `DCS`, `APC` or `OSC` string, with the character that introduced it and without its terminator.
        case string([UInt8])
    }

    private enum State {
        case inText, afterEscape, inControl, inString
    }

    static let escape: UInt8 = 0x1B
    private static let bell: UInt8 = 0x07
    /// Breaks off any sequence.
    private static let cancel: UInt8 = 0x18
    /// Digits and punctuation come below this, and the letters that end a control sequence from here on.
    private static let firstFinalByte: UInt8 = 0x40

    private var state: State = .inText
    /// The piece that has begun.
    private var collected: [UInt8] = []
    private var pieces: [Piece] = []

    /// A sequence that has not ended is kept for the next call.
    mutating func scan(_ bytes: [UInt8]) -> [Piece] {
        pieces = []
        for byte in bytes {
            switch state {
            case .inText: takeInText(byte)
            case .afterEscape: takeAfterEscape(byte)
            case .inControl: takeInControl(byte)
            case .inString: takeInString(byte)
            }
        }
        if state == .inText { endText() }
        return pieces
    }

    private mutating func takeInText(_ byte: UInt8) {
        if byte == Self.escape {
            endText()
            state = .afterEscape
        } else {
            collected.append(byte)
        }
    }

    private mutating func takeAfterEscape(_ byte: UInt8) {
        switch Unicode.Scalar(byte) {
        case "[":
            state = .inControl
        case "P", "_", "]":
            collected = [byte]
            state = .inString
        default:
            collected = [Self.escape, byte]
            state = .inText
        }
    }

    private mutating func takeInControl(_ byte: UInt8) {
        collected.append(byte)
        if byte >= Self.firstFinalByte || byte == Self.cancel { end(.control(collected)) }
    }

    private mutating func takeInString(_ byte: UInt8) {
        if byte == Self.bell || byte == Self.cancel {
            end(.string(collected))
        } else if byte == UInt8(ascii: "\\"), collected.last == Self.escape {
            collected.removeLast()
            end(.string(collected))
        } else {
            collected.append(byte)
        }
    }

    private mutating func endText() {
        if !collected.isEmpty { end(.text(collected)) }
    }

    private mutating func end(_ piece: Piece) {
        pieces.append(piece)
        collected = []
        state = .inText
    }
}
