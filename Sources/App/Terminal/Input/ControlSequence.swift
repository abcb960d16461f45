import ScreenBasics
import Support

/// A whole `CSI` sequence, which may be a key, the mouse, the start of a paste or a reply.
struct ControlSequence {
    private enum MouseButton: Int {
        case left = 0
        case wheelUp = 64
        case wheelDown = 65
    }

    static let keysByLetter: [Character: Key] = [
        "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .backTab, "M": .enter,
    ]
    private static let keysByNumber: [Int: Key] = [1: .home, 7: .home, 4: .end, 8: .end, 5: .pageUp, 6: .pageDown]
    private static let pasteStartNumber: Int = 200
    private static let prefixBytes: ClosedRange<UInt8> = UInt8(ascii: "<")...UInt8(ascii: "?")
    /// The bits that Shift, Alt and Ctrl add to a mouse button's number.
    private static let modifierBits: Int = 0b11100

    private let prefix: Character?
    private let numbers: [Int]
    private let final: Character

    init(parameters: ArraySlice<UInt8>, final: UInt8) {
        if let first = parameters.first, Self.prefixBytes.contains(first) {
            prefix = Character(Unicode.Scalar(first))
        } else {
            prefix = nil
        }
        numbers = parameters.split { !$0.isDigit }.map(Self.number)
        self.final = Character(Unicode.Scalar(final))
    }

    var meaning: Token.Meaning {
        if prefix == nil, final == "~" { return numberedKey }
        if prefix == nil, let key = Self.keysByLetter[final] { return .input(.key(key)) }
        if prefix == "<", final == "M", numbers.count == 3 { return mousePress }
        return .input(.reply(.sequence(prefix: prefix, numbers: numbers, final: final)))
    }

    private var numberedKey: Token.Meaning {
        if numbers == [Self.pasteStartNumber] { return .pasteStart }
        guard let number = numbers.first, let key = Self.keysByNumber[number] else { return .nothing }
        return .input(.key(key))
    }

    /// The numbers are the button, and then the column and the row, counted from 1.
    private var mousePress: Token.Meaning {
        switch MouseButton(rawValue: numbers[0] & ~Self.modifierBits) {
        case .left: .input(.click(x: numbers[1] - 1, y: numbers[2] - 1))
        case .wheelUp: .input(.wheel(-1))
        case .wheelDown: .input(.wheel(1))
        case nil: .nothing
        }
    }

    /// One beyond 16 bits counts as 0, so that no arithmetic on it can overflow.
    private static func number(from digits: ArraySlice<UInt8>) -> Int {
        Int(UInt16(String(utf8: digits)) ?? 0)
    }
}
