import Networking

/// A range of a remote file that has been asked for, and its bytes so far. `RemoteFiles` guards it.
final class Stretch: @unchecked Sendable {
    enum State {
        case arriving(Transfer?)
        /// No more will come, whether or not all has.
        case stopped
        case failed(any Error)
    }

    /// Besides its bytes. It keeps the number of stretches small enough to look through.
    private static let leastCost: Int = 32_000

    let file: RemoteFile
    let start: Int
    /// Whom the bytes are counted for.
    let reading: Reading
    var fetch: RangeFetch
    var bytes: [UInt8] = []
    var state: State = .arriving(nil)
    /// Tells the present request's events from those of one that was given up.
    var requestCount: Int = 0
    var claimCount: Int = 0

    init(_ range: Range<Int>, of file: RemoteFile, for reading: Reading) {
        self.file = file
        self.reading = reading
        start = range.lowerBound
        fetch = RangeFetch(range, of: file.facts.current)
    }

    var isArriving: Bool {
        if case .arriving = state { true } else { false }
    }

    var arrived: Range<Int> { start..<start + bytes.count }
    /// What is here or on its way.
    var range: Range<Int> { isArriving ? start..<max(start, fetch.missing.upperBound) : arrived }
    var cost: Int { max(bytes.count, Self.leastCost) }
}
