import Support

/// Turns an XML property list into JSON as it arrives.
final class XMLPropertyList: Conversion {
    /// Of what does not belong, in the message about it.
    private static let bytesQuoted: Int = 30

    let input: ListInput
    private var writer: PropertyListWriter = PropertyListWriter()

    init(_ input: ListInput) {
        self.input = input
    }

    func convert() throws -> [UInt8] {
        let bytes = input.pending
        // A local copy can stay in registers.
        var writer = writer
        var offset = 0
        var hasMetStrayPiece = false
        while let (piece, end) = XMLScanner.piece(in: bytes, at: offset) {
            let belongs = writer.write(piece, source: bytes.part(offset..<end))
            guard belongs else {
                hasMetStrayPiece = true
                break
            }
            offset = end
        }
        self.writer = writer
        input.consume(offset)
        // What came before a stray piece is delivered first, and the next call meets it again.
        if hasMetStrayPiece, writer.json.isEmpty { throw strayPieceFailure() }
        return writer.json.take()
    }

    func checkEnd() throws {
        guard writer.isComplete else { throw input.problem("the property list is cut off", at: input.pending.count) }
    }

    private func strayPieceFailure() -> Failure {
        let start = input.pending.prefix(Self.bytesQuoted).prefix { !$0.is("\n") }
        let quoted = String(String.UnicodeScalarView(start.map(\.scalar)))
        return input.problem("this does not belong in a property list: \(quoted)")
    }
}
