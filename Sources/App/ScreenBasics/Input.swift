package enum Input: Equatable, Sendable {
    case key(Key)
    case click(x: Int, y: Int)
    /// Down is positive.
    case wheel(Int)
    case paste(String)
    /// A paste has gone silent before its end, and until then nothing is a key.
    case pasteStalled
    /// The terminal's answer to a question. It is never a key, however late it comes.
    case reply(TerminalReply)
}

package enum TerminalReply: Equatable, Sendable {
    /// `CSI`, the parameters and the final character.
    case sequence(prefix: Character?, numbers: [Int], final: Character)
    /// The text of a `DCS`, `APC` or `OSC` string, with the character that introduced it.
    case string(String)
}
