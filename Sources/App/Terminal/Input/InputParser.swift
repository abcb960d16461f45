import ScreenBasics
import Support

/// Turns the bytes from a terminal into keys, mouse events, pastes and replies, wherever the reads split them.
package struct InputParser {
    private enum Mode {
        case typing
        /// Between the marks around a paste, where nothing is a key.
        case pasting
        /// The same, after a silence. No time is long enough to say that the rest will not come.
        case pasteStalled
        /// An escape has come after that silence. With silence after it too, it is a finger and not the paste.
        case leavingPaste
    }

    private static let pasteStart: [UInt8] = Array("\u{1B}[200~".utf8)
    private static let pasteEnd: [UInt8] = Array("\u{1B}[201~".utf8)
    /// Nothing longer is worth keeping: a paste only ever goes into one line.
    private static let longestSequence: Int = 4096
    /// A lone escape is probably the Esc key, which must feel immediate.
    private static let escapePatience: Seconds = 0.03
    /// Anything else was split by a slow line.
    private static let sequencePatience: Seconds = 1

    private var mode: Mode = .typing
    /// The start of something whose end has not come yet.
    private var pending: [UInt8] = []
    /// What was given up on, for as long as it may yet turn out to be the start of a paste or of an answer.
    private var abandoned: [UInt8] = []
    private var pasted: [UInt8] = []

    package init() {}

    var isInPaste: Bool { mode != .typing }

    /// How long to wait for the rest of what has begun before calling `giveUp`; nil if there is nothing to give up.
    package var patience: Seconds? {
        switch mode {
        case .pasting, .leavingPaste: return Self.sequencePatience
        case .pasteStalled: return nil
        case .typing: break
        }
        if pending.isEmpty { return nil }
        return hasLoneEscape ? Self.escapePatience : Self.sequencePatience
    }

    package mutating func feed(_ bytes: [UInt8]) -> [Input] {
        if mode != .typing, !bytes.isEmpty { notePasteActivity(bytes) }
        pending += bytes
        if !abandoned.isEmpty { reconsiderAbandoned() }
        var inputs: [Input] = []
        var rest = pending[...]
        while let token = nextToken(in: rest) {
            switch token.meaning {
            case .input(let input): inputs.append(input)
            case .pasteStart: mode = .pasting
            case .pasted(let byte): if pasted.count < Self.longestSequence { pasted.append(byte) }
            case .pasteEnd: inputs.append(finishPaste())
            case .nothing: break
            }
            rest = rest.dropFirst(token.length)
        }
        pending = rest.count > Self.longestSequence ? [] : Array(rest)
        return inputs
    }

    /// Makes what it can of something that was begun and has not ended.
    package mutating func giveUp() -> [Input] {
        switch mode {
        case .typing:
            let inputs: [Input] = hasLoneEscape ? [.key(.escape)] : []
            if Self.pasteStart.starts(with: pending) { abandoned = pending }
            pending = []
            return inputs
        case .pasting:
            mode = .pasteStalled
            return [.pasteStalled]
        case .pasteStalled:
            return []
        case .leavingPaste:
            pending = []
            return [finishPaste()]
        }
    }

    private var hasLoneEscape: Bool { pending == [EscapeSequence.escape] }

    private mutating func reconsiderAbandoned() {
        let joined = abandoned + pending
        abandoned = []
        if joined.starts(with: Self.pasteStart) || joined.starts(with: EscapeSequence.answerStart) {
            pending = joined
        } else if Self.pasteStart.starts(with: joined) {
            abandoned = joined
            pending = []
        }
    }

    /// Nil if more bytes are needed.
    private func nextToken(in bytes: ArraySlice<UInt8>) -> Token? {
        guard mode != .typing else { return Token.first(in: bytes) }
        if bytes.starts(with: Self.pasteEnd) { return Token(.pasteEnd, length: Self.pasteEnd.count) }
        if bytes.starts(with: EscapeSequence.answerStart) {
            // A long paste comes in pieces, and an answer may slip in between two.
            guard let token = Token.first(in: bytes) else { return nil }
            if case .input(.reply(let reply)) = token.meaning, reply.isAttributes { return token }
        }
        let mayBecomeTheEnd = Self.pasteEnd.starts(with: bytes)
        guard !mayBecomeTheEnd, let byte = bytes.first else { return nil }
        return Token(.pasted(byte), length: 1)
    }

    private mutating func notePasteActivity(_ bytes: [UInt8]) {
        let isOnlyEscapes = bytes.allSatisfy { $0 == EscapeSequence.escape }
        let followsSilence = mode != .pasting
        mode = isOnlyEscapes && followsSilence ? .leavingPaste : .pasting
    }

    private mutating func finishPaste() -> Input {
        let text = String(utf8: pasted)
        mode = .typing
        pasted = []
        return .paste(text)
    }
}
