import Support

/// Finds the addresses that a Markdown document has without brackets. md4c can, but from version 0.5 on it passes over
/// any that has a port, a percent sign or a bracket in it.
///
/// md4c hands out text in pieces that point into the document, and an address may run on through several of them.
struct BareAddresses {
    private static let schemes: [String] = ["http://", "https://"]
    private static let delimiters: [UInt8] = Array("<>\"|`".utf8)
    /// At the end of an address, these belong to the sentence or to its emphasis.
    private static let punctuation: [UInt8] = Array(".,:;!?'*_~\\".utf8)

    private let document: RawBytes
    /// Where in the document the last address that was taken ends.
    private var takenEnd: Int = 0

    init(in document: RawBytes) {
        self.document = document
    }

    mutating func takeFirst(in piece: RawBytes) -> (before: RawBytes, address: RawBytes)? {
        guard let start = offset(of: piece), let index = piece.indices.first(where: { startsAddress(at: start + $0) })
        else { return nil }
        let rest = document.part(start + index..<document.count)
        let address = rest.head(Self.lengthOfAddress(starting: rest))
        takenEnd = start + index + address.count
        return (piece.head(index), address)
    }

    func droppingWhatWasTaken(from piece: RawBytes) -> RawBytes {
        guard let start = offset(of: piece) else { return piece }
        let takenCount = (takenEnd - start).clamped(to: 0...piece.count)
        return piece.part(takenCount..<piece.count)
    }

    private func startsAddress(at offset: Int) -> Bool {
        guard document[offset].is("h"), offset == 0 || !document[offset - 1].isLetter else { return false }
        return Self.schemes.contains { document.has($0, at: offset) }
    }

    /// Nil for text of md4c's own, such as a line break.
    private func offset(of piece: RawBytes) -> Int? {
        guard let base = document.baseAddress, let start = piece.baseAddress else { return nil }
        let offset = start - base
        return document.indices.contains(offset) ? offset : nil
    }

    private static func lengthOfAddress(starting text: RawBytes) -> Int {
        var length = 0
        var openBrackets = 0
        for byte in text {
            if byte.isSpace || delimiters.contains(byte) { break }
            if byte.is("(") || byte.is("[") { openBrackets += 1 }
            if byte.is(")") || byte.is("]") { openBrackets -= 1 }
            if openBrackets < 0 { break }
            length += 1
        }
        while punctuation.contains(text[length - 1]) { length -= 1 }
        return length
    }
}
