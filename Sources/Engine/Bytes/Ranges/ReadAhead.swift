/// Keeps bytes coming ahead of a reader, so that it does not wait a round trip for each piece.
package struct ReadAhead {
    /// Enough to keep a fast line busy from far off.
    package static let widest: Int = 4_000_000
    /// Receiving this much takes far less time than a round trip.
    package static let blockSize: Int = 32_768

    private let file: any SeekableFile
    private var claims: [(range: Range<Int>, claim: Claim?)] = []

    package init(in file: any SeekableFile) {
        self.file = file
    }

    /// Readers of tiny neighbours that each ask up to here share one request.
    package static func endOfBlock(at offset: Int) -> Int {
        offset.dividedRoundingUp(by: blockSize) * blockSize
    }

    /// Says what the reader is likely to need, from where it is now. Of a long range only the start is asked for.
    package mutating func expect(_ range: Range<Int>, for reading: Reading) {
        let position = range.lowerBound
        let end = position + min(range.count, Self.widest)
        if let first = claims.first, position < first.range.lowerBound { claims = [] }
        claims.removeAll { $0.range.upperBound <= position }

        let claimedEnd = claims.last?.range.upperBound ?? position
        // Asking for each step's worth would make a request of every step.
        let isRunningLow = claimedEnd - position <= (end - position) / 2
        guard claimedEnd < end, isRunningLow else { return }
        claims.append((range: claimedEnd..<end, claim: file.claim(claimedEnd..<end, for: reading)))
    }

    /// The next bytes of a range whose start is needed. It gives none that nobody has sent for.
    package mutating func readSome(_ range: Range<Int>, for reading: Reading) throws -> [UInt8] {
        expect(range, for: reading)
        let end = min(range.upperBound, claims.last?.range.upperBound ?? range.upperBound)
        return try file.readSome(range.lowerBound..<end, for: reading)
    }
}
