extension Unicode.Scalar {
    /// Unicode has a small picture of each ASCII control character, in the same order from here on.
    private static let firstControlPicture: UInt32 = 0x2400

    /// A visible stand-in for a character that would steer a terminal or reorder its text; nil for any other.
    package var harmlessStandIn: Unicode.Scalar? {
        switch self {
        case "\t", "\n", "\r": " "
        case "\u{2028}", "\u{2029}": " "  // The separators of lines and of paragraphs.
        case "\0"..<" ": Unicode.Scalar(Self.firstControlPicture + value)
        case "\u{7F}"..."\u{9F}": "\u{FFFD}"  // Delete, and the second set of control characters.
        case "\u{202A}"..."\u{202E}", "\u{2066}"..."\u{2069}": "\u{FFFD}"  // These change the direction of text.
        default: nil
        }
    }
}

extension String {
    /// The text on one line, with nothing in it that a terminal would obey.
    package var harmless: String {
        if withRawBytes(\.isPrintableASCII) { return self }
        let scalars = unicodeScalars.map { $0.harmlessStandIn ?? $0 }
        return String(UnicodeScalarView(scalars))
    }
}
