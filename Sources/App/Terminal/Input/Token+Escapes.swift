import ScreenBasics
import Support

extension Token {
    /// The escape, and the character that says what kind of sequence follows.
    private static let introducerLength: Int = 2
    private static let parameterBytes: ClosedRange<UInt8> = UInt8(ascii: " ")...UInt8(ascii: "?")
    private static let finalBytes: ClosedRange<UInt8> = UInt8(ascii: "@")...UInt8(ascii: "~")

    static func escaped(in bytes: ArraySlice<UInt8>) -> Token? {
        guard let kind = bytes.dropFirst().first else { return nil }
        let body = bytes.dropFirst(introducerLength)
        switch Unicode.Scalar(kind) {
        case "[": return controlSequence(in: body)
        case "O": return keypadKey(in: body)
        case "P", "_", "]": return controlString(in: body, kind: kind)
        default: return Token(key: .escape)
        }
    }

    /// `CSI`: parameters, and then a final character.
    private static func controlSequence(in body: ArraySlice<UInt8>) -> Token? {
        let parameters = body.prefix(while: parameterBytes.contains)
        guard let final = body.dropFirst(parameters.count).first else { return nil }
        guard finalBytes.contains(final) else { return Token(.nothing, length: introducerLength + parameters.count) }
        let length = introducerLength + parameters.count + 1

        if parameters.isEmpty, let tailLength = tailLength(after: final) {
            guard body.count > tailLength else { return nil }
            return Token(.nothing, length: length + tailLength)
        }
        return Token(ControlSequence(parameters: parameters, final: final).meaning, length: length)
    }

    /// Two kinds of sequence go on after their final character.
    private static func tailLength(after final: UInt8) -> Int? {
        switch Unicode.Scalar(final) {
        case "M": 3  // The oldest mouse protocol.
        case "[": 1  // The Linux console's function keys.
        default: nil
        }
    }

    /// `SS3`: one letter.
    private static func keypadKey(in body: ArraySlice<UInt8>) -> Token? {
        guard let letter = body.first else { return nil }
        // It was Alt-O, and another sequence has followed.
        guard letter != EscapeSequence.escape else { return Token(.nothing, length: introducerLength) }
        let length = introducerLength + 1
        guard let key = ControlSequence.keysByLetter[Character(Unicode.Scalar(letter))] else {
            return Token(.nothing, length: length)
        }
        return Token(key: key, length: length)
    }

    /// `DCS`, `APC` or `OSC`: text up to a bell or the end of a string.
    private static func controlString(in body: ArraySlice<UInt8>, kind: UInt8) -> Token? {
        let text = body.prefix { $0 != EscapeSequence.escape && $0 != EscapeSequence.bell }
        let ending = body.dropFirst(text.count)
        let endingLength: Int
        if ending.first == EscapeSequence.bell {
            endingLength = 1
        } else if ending.count < EscapeSequence.stringEnd.count {
            return nil
        } else if ending.starts(with: EscapeSequence.stringEnd) {
            endingLength = EscapeSequence.stringEnd.count
        } else {
            endingLength = 0  // Another sequence has broken in.
        }
        let reply = TerminalReply.string(String(utf8: [kind] + text))
        return Token(.input(.reply(reply)), length: introducerLength + text.count + endingLength)
    }
}
