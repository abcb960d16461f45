import Support

/// The bytes that a reader has been given, and that cannot be taken back.
///
/// Where a download cannot be resumed, it starts again. What was passed on is then skipped, provided that it comes
/// again just as it was, so that the reader never gets the start of one version and the end of another.
struct PassedBytes {
    private static let changed: Failure = Failure("the reply was cut off, and the list has changed since; try again")

    private var passed: FileStart = FileStart()
    /// Since the download last started.
    private var received: FileStart = FileStart()

    mutating func startAgain() {
        received = FileStart()
    }

    /// Returns those of the bytes that the reader has not had.
    mutating func takeNews(from bytes: [UInt8]) throws -> [UInt8] {
        let repeated = bytes.prefix(passed.count - received.count)
        received.append(repeated)
        guard received.count == passed.count else { return [] }
        guard received == passed else { throw Self.changed }
        let news = bytes.dropFirst(repeated.count)
        received.append(news)
        passed = received
        return Array(news)
    }

    func checkEnd() throws {
        guard received == passed else { throw Self.changed }
    }
}
