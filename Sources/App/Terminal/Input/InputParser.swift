import ScreenBasics
import Support

/// Turns the bytes from a terminal into keys, mouse events, pastes and replies, wherever the reads split them.
package struct InputParser {
    private typealias Parsed = (input: Input?, length: Int)

    private static let escape: UInt8 = 0x1B
    private static let pasteEnd: [UInt8] = Array("\u{1B}[201~".utf8)
    /// Nothing longer is worth keeping: a paste only ever goes into one line.
    private static let longestSequence: Int = 4096
    private static let keysByLetter: [Character: Key] = [
        "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .backTab, "M": .enter,
    ]
    private static let keysByNumber: [Int: Key] = [1: .home, 7: .home, 4: .end, 8: .end, 5: .pageUp, 6: .pageDown]

    private var pending: [UInt8] = []
    private var pasted: [UInt8]?

    package init() {}

    /// How long to wait for the rest of what has begun before calling `giveUp`; nil if nothing has.
    package var patience: Seconds? {
        if pending == [Self.escape], pasted == nil { return 0.03 }  // Probably the Esc key.
        return pending.isEmpty && pasted == nil ? nil : 1
    }

    package mutating func feed(_ bytes: [UInt8]) -> [Input] {
        pending += bytes
        var inputs: [Input] = []
        var rest = pending[...]
        while !rest.isEmpty, let (input, length) = pasted == nil ? parse(rest) : continuePaste(rest) {
            if let input { inputs.append(input) }
            rest = rest.dropFirst(length)
        }
        pending = rest.count > Self.longestSequence ? [] : Array(rest)
        return inputs
    }

    package mutating func giveUp() -> [Input] {
        defer { self = InputParser() }
        return pasted.map { [.paste(String(utf8: $0))] } ?? (pending == [Self.escape] ? [.key(.escape)] : [])
    }

    private mutating func continuePaste(_ bytes: ArraySlice<UInt8>) -> Parsed? {
        if bytes.starts(with: Self.pasteEnd) {
            return (pasted.take().map { .paste(String(utf8: $0)) }, Self.pasteEnd.count)
        }
        if Self.pasteEnd.starts(with: bytes) { return nil }
        if pasted?.count ?? 0 < Self.longestSequence { pasted?.append(bytes[bytes.startIndex]) }
        return (nil, 1)
    }

    /// Nil means that more bytes are needed.
    private mutating func parse(_ bytes: ArraySlice<UInt8>) -> Parsed? {
        let first = bytes[bytes.startIndex]
        switch first {
        case Self.escape: return parseEscape(bytes)
        case 0x0D, 0x0A: return (.key(.enter), 1)
        case 0x09: return (.key(.tab), 1)
        case 0x7F, 0x08: return (.key(.backspace), 1)
        case 1...26: return (.key(.control(Unicode.Scalar(first + 0x60))), 1)
        case 0x20..<0x7F: return (.key(.character(Unicode.Scalar(first))), 1)
        case 0xC2...0xF4:
            let length = (~first).leadingZeroBitCount
            guard bytes.prefix(length).dropFirst().allSatisfy(UTF8.isContinuation) else { return (nil, 1) }
            guard bytes.count >= length else { return nil }
            return (String(utf8: bytes.prefix(length)).unicodeScalars.first.map { .key(.character($0)) }, length)
        default: return (nil, 1)
        }
    }

    private mutating func parseEscape(_ bytes: ArraySlice<UInt8>) -> Parsed? {
        guard let second = bytes.dropFirst().first else { return nil }
        let body = bytes.dropFirst(2)
        switch Unicode.Scalar(second) {
        case "[":
            guard let end = body.firstIndex(where: { !(0x20..<0x40).contains($0) }) else { return nil }
            guard (0x40..<0x7F).contains(bytes[end]) else { return (nil, end - bytes.startIndex) }
            // The oldest mouse protocol and the Linux console's function keys go on after the final character.
            let tail = end == body.startIndex ? [UInt8(ascii: "M"): 3, UInt8(ascii: "["): 1][bytes[end]] ?? 0 : 0
            guard end + tail < bytes.endIndex else { return nil }
            return (
                tail > 0 ? nil : control(body[..<end], final: Character(Unicode.Scalar(bytes[end]))),
                end + tail + 1 - bytes.startIndex
            )
        case "O":
            return body.first.map { (Self.keysByLetter[Character(Unicode.Scalar($0))].map(Input.key), 3) }
        case "P", "_", "]":
            guard let end = body.firstIndex(where: { $0 == Self.escape || $0 == 0x07 }) else { return nil }
            guard bytes[end] == 0x07 || end + 1 < bytes.endIndex else { return nil }
            let terminator = bytes[end] == 0x07 ? 1 : bytes[end + 1] == UInt8(ascii: "\\") ? 2 : 0
            return (.reply(.string(String(utf8: bytes[..<end].dropFirst()))), end + terminator - bytes.startIndex)
        default: return (.key(.escape), 1)
        }
    }

    private mutating func control(_ parameters: ArraySlice<UInt8>, final: Character) -> Input? {
        let prefix = parameters.first.flatMap { $0 >= 0x3C ? Character(Unicode.Scalar($0)) : nil }
        let numbers = parameters.split { !$0.isDigit }.map { Int(UInt16(String(utf8: $0)) ?? 0) }
        switch (prefix, final) {
        case (nil, "~"):
            if numbers == [200] { pasted = [] }
            return numbers.first.flatMap { Self.keysByNumber[$0] }.map(Input.key)
        case ("<", "M") where numbers.count == 3:
            let button = numbers[0] & ~0b11100  // Without Shift, Alt and Ctrl.
            return [0: .click(x: numbers[1] - 1, y: numbers[2] - 1), 64: .wheel(-1), 65: .wheel(1)][button]
        case (nil, _) where Self.keysByLetter[final] != nil: return Self.keysByLetter[final].map(Input.key)
        default: return .reply(.sequence(prefix: prefix, numbers: numbers, final: final))
        }
    }
}
