import ScreenBasics
import Support

/// Some bytes from the terminal that belong together. Each function here returns nil if more bytes are needed.
struct Token {
    enum Meaning {
        case input(Input)
        case pasteStart
        case pasted(UInt8)
        case pasteEnd
        case nothing
    }

    /// The bytes that can begin a character of two, three or four bytes in UTF-8.
    private static let leadBytes: ClosedRange<UInt8> = 0xC2...0xF4
    /// Ctrl-A to Ctrl-Z.
    private static let controlLetters: ClosedRange<UInt8> = 1...26
    private static let printableBytes: ClosedRange<UInt8> = UInt8(ascii: " ")...UInt8(ascii: "~")
    private static let backspace: UInt8 = 0x08
    private static let delete: UInt8 = 0x7F

    let meaning: Meaning
    let length: Int

    init(_ meaning: Meaning, length: Int) {
        self.meaning = meaning
        self.length = length
    }

    init(key: Key, length: Int = 1) {
        self.init(.input(.key(key)), length: length)
    }

    static func first(in bytes: ArraySlice<UInt8>) -> Token? {
        guard let byte = bytes.first else { return nil }
        switch byte {
        case EscapeSequence.escape: return escaped(in: bytes)
        case UInt8(ascii: "\r"), UInt8(ascii: "\n"): return Token(key: .enter)
        case UInt8(ascii: "\t"): return Token(key: .tab)
        case delete, backspace: return Token(key: .backspace)
        case controlLetters:
            let letter = UInt8(ascii: "a") + (byte - controlLetters.lowerBound)
            return Token(key: .control(Unicode.Scalar(letter)))
        case printableBytes: return Token(key: .character(Unicode.Scalar(byte)))
        case leadBytes: return character(in: bytes, leadByte: byte)
        default: return Token(.nothing, length: 1)
        }
    }

    private static func character(in bytes: ArraySlice<UInt8>, leadByte: UInt8) -> Token? {
        // A lead byte starts with as many ones as its character has bytes.
        let length = (~leadByte).leadingZeroBitCount
        let encoded = bytes.prefix(length)
        guard encoded.dropFirst().allSatisfy(UTF8.isContinuation) else { return Token(.nothing, length: 1) }
        guard encoded.count == length else { return nil }
        guard let scalar = String(utf8: encoded).unicodeScalars.first else { return Token(.nothing, length: length) }
        return Token(key: .character(scalar), length: length)
    }
}
