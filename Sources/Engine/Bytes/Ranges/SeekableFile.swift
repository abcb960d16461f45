import Support

/// A file of which any part can be read, wherever it is. Reading waits, so it is not for the screen's thread.
package protocol SeekableFile: AnyObject, Sendable {
    /// Whether reading costs enough that nothing should be read on the off chance.
    var isDear: Bool { get }
    /// Differs for another version of the file, as far as anyone can tell.
    var version: String { get }
    /// How many bytes of the disk it takes up while it is open.
    var scratchSize: Int { get }

    func size(for reading: Reading) throws -> Int
    /// Sends for these bytes without waiting. They keep coming for as long as someone holds a claim to them.
    func claim(_ range: Range<Int>, for reading: Reading) -> Claim?
    /// Waits for the first of the bytes, and gives those that are here. Empty at the end of the file.
    func readSome(_ range: Range<Int>, for reading: Reading) throws -> [UInt8]
}

/// Whom bytes are read for.
package struct Reading: Sendable {
    /// Throws once they are no longer wanted.
    package let checkpoint: Checkpoint
    /// Is told, on any thread, of bytes that crossed the network.
    let countArrival: @Sendable (_ byteCount: Int) -> Void
    /// Is told how much is here of what has to be read, which may be far more than the picture itself.
    package var noteProgress: @Sendable (_ byteCount: Int, _ total: Int?) -> Void = { _, _ in }

    package init(checkpoint: @escaping Checkpoint, countArrival: @escaping @Sendable (Int) -> Void = { _ in }) {
        self.checkpoint = checkpoint
        self.countArrival = countArrival
    }

    /// For a reader that is handed on.
    package init(whoeverIsIn place: Locked<Reading>) {
        checkpoint = { try place.current.checkpoint() }
        countArrival = { place.current.countArrival($0) }
        noteProgress = { place.current.noteProgress($0, $1) }
    }
}

/// Letting go of it is the cancel.
package final class Claim: Sendable {
    private let release: @Sendable () -> Void

    init(release: @escaping @Sendable () -> Void) {
        self.release = release
    }

    deinit {
        release()
    }
}

extension SeekableFile {
    package var scratchSize: Int { 0 }

    package func claim(_ range: Range<Int>, for reading: Reading) -> Claim? { nil }

    /// All of a range, or as much of it as the file has.
    package func read(_ range: Range<Int>, for reading: Reading) throws -> [UInt8] {
        try FileCursor(self, range: range).read(count: range.count, for: reading)
    }
}

extension Failure {
    package static let fileChanged: Failure = Failure("the file has changed since it was opened; open it again")
}
