import Support

/// Tries a query on one row after another, without making a string of any. It is for one thread.
package final class RowMatcher {
    /// A `data:` address longer than this is not searched: any short word is somewhere in a picture's base64.
    private static let longestSearchedData: Int = 64
    /// No word has one, so no match spans two texts.
    private static let separator: UInt8 = UInt8(ascii: "\n")

    private let wordsInAnyCase: [[UInt8]]
    private let wordsInExactCase: [[UInt8]]
    private let folded: ByteBuffer = ByteBuffer()

    package init(_ query: Query) {
        wordsInAnyCase = query.words.filter { !$0.keepsCase }.map(\.bytes)
        wordsInExactCase = query.words.filter(\.keepsCase).map(\.bytes)
    }

    package func matches(_ row: Row) -> Bool {
        row.name.withRawBytes { name in
            row.entry.withRawBytes { address in
                matches(name: name, address: address)
            }
        }
    }

    package func matches(name: RawBytes, address: RawBytes) -> Bool {
        if !wordsInAnyCase.isEmpty {
            fold(name: name, address: address, keepingCase: false)
            guard foldedTextHas(wordsInAnyCase) else { return false }
        }
        if !wordsInExactCase.isEmpty {
            fold(name: name, address: address, keepingCase: true)
            guard foldedTextHas(wordsInExactCase) else { return false }
        }
        return true
    }

    @inline(__always)
    private func foldedTextHas(_ words: [[UInt8]]) -> Bool {
        words.allSatisfy { folded.bytes.find(bytes: $0) != nil }
    }

    /// Folds the name, the address, and the address without its percent escapes.
    @inline(__always)
    private func fold(name: RawBytes, address: RawBytes, keepingCase: Bool) {
        folded.removeAll()
        Folding.append(name, keepingCase: keepingCase, to: folded)
        if address.count > Self.longestSearchedData, address.part(0..<"data:".utf8.count).spells("data:") { return }

        folded.append(Self.separator)
        Folding.append(address, keepingCase: keepingCase, to: folded)
        guard address.find("%") != nil else { return }

        folded.append(Self.separator)
        PercentEscapes.decode(address).withUnsafeBytes { decoded in
            Folding.append(decoded, keepingCase: keepingCase, to: folded)
        }
    }
}
