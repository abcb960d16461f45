import Support

/// Follows markup as it arrives, to tell whether it has stopped in the middle of a tag.
struct LastTag {
    private enum State {
        case outside
        case afterBracket
        case inside
        case afterEqualsSign
        case inValue(quote: UInt8)
    }

    private var state: State = .outside

    var isUnfinished: Bool {
        switch state {
        case .outside, .afterBracket: false
        case .inside, .afterEqualsSign, .inValue: true
        }
    }

    mutating func read(_ bytes: RawBytes) {
        var rest = bytes
        // Only the last tag matters. Starting afresh there keeps the brackets and quotes of a script from counting.
        if let bracket = bytes.lastIndex(of: UInt8(ascii: "<")) {
            state = .afterBracket
            rest = bytes.rest(from: bracket + 1)
        }
        for byte in rest {
            state = next(after: byte)
        }
    }

    private func next(after byte: UInt8) -> State {
        switch state {
        case .outside:
            return .outside
        case .afterBracket:
            return byte.isLetter ? .inside : .outside
        case .inValue(let quote):
            return byte == quote ? .inside : state
        case .afterEqualsSign where byte.is("\"") || byte.is("'"):
            return .inValue(quote: byte)
        case .inside, .afterEqualsSign:
            if byte.is(">") { return .outside }
            return byte.is("=") ? .afterEqualsSign : .inside
        }
    }
}
