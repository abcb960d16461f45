import Support

/// Words that a row must all have, in its name or address. A word with a capital in it must match in case too.
package struct Query: Equatable, Sendable {
    struct Word: Equatable {
        /// Folded, as the text that it is compared with will be.
        let bytes: [UInt8]
        let keepsCase: Bool

        init(_ text: Substring) {
            keepsCase = text.contains(where: \.isUppercase)
            let buffer = ByteBuffer()
            for scalar in text.unicodeScalars {
                Folding.append(scalar, keepingCase: keepsCase, to: buffer)
            }
            bytes = buffer.take()
        }
    }

    let words: [Word]

    package init(_ text: String) {
        let typed = text.split(whereSeparator: \.isWhitespace).map(Word.init)
        // An accent on its own folds to nothing.
        words = typed.filter { !$0.bytes.isEmpty }
    }

    package var isEmpty: Bool { words.isEmpty }

    /// The matching rows from an index on. It may wait for rows, so it is not for the screen's thread.
    package func matches(in source: any RowSource, from first: Int = 0, checkpoint: Checkpoint) throws -> [UInt32] {
        try source.search(for: self, from: first, checkpoint: checkpoint)
    }

    /// Which of these characters are part of a match.
    package func highlights(in text: [Unicode.Scalar]) -> Set<Int> {
        var found: Set<Int> = []
        for word in words {
            found.formUnion(Self.highlights(of: word, in: text))
        }
        return found
    }

    private static func highlights(of word: Word, in text: [Unicode.Scalar]) -> Set<Int> {
        let folded = ByteBuffer()
        // For each folded byte, the index of the character that it came from.
        var origins: [Int] = []
        for (index, scalar) in text.enumerated() where scalar != "\0" {
            Folding.append(scalar, keepingCase: word.keepsCase, to: folded)
            origins += repeatElement(index, count: folded.count - origins.count)
        }

        var found: Set<Int> = []
        var next = 0
        while let start = folded.bytes.find(bytes: word.bytes, from: next) {
            next = start + word.bytes.count
            found.formUnion(origins[start]...origins[next - 1])
        }
        return found
    }
}
