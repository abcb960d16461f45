import Platform
import Support

/// A window on a list's bytes. A reader takes whole records from the front, and asks for more when one is incomplete.
final class ListInput {
    /// How long a pause in the input may hold back a decision that more of it would only make surer.
    private static let patience: Seconds = 0.15

    private(set) var isAtEnd: Bool = false
    /// Called before each wait, so that the rows read so far do not wait too.
    var beforeWaiting: () throws -> Void = {}
    private let source: any ByteSource
    private let buffer: ByteBuffer = ByteBuffer()
    private var position: Int = 0
    private var linesGone: Int = 0
    private var totalRead: Int = 0
    /// A failure waits until the bytes before it have been used.
    private var failure: (any Error)?

    init(_ source: any ByteSource) {
        self.source = source
    }

    /// What has not been consumed. Valid until the next `fill`.
    @inline(__always)
    var pending: RawBytes { buffer.bytes.rest(from: position) }

    @inline(__always)
    func consume(_ count: Int) {
        position += count
    }

    /// Reads more. False at the end of the list.
    @discardableResult
    func fill(limit: Int = Limits.recordBytes) throws -> Bool {
        try beforeWaiting()
        if let failure { throw failure }
        guard !isAtEnd else { return false }
        guard pending.count <= limit else { throw problem(Limits.recordTooLarge.description) }
        linesGone += buffer.bytes.part(0..<position).count(of: "\n")
        buffer.removeFirst(position)
        position = 0
        let before = buffer.count
        // Each fill rescans the record it could not finish, so a long one has to arrive in growing steps.
        repeat {
            readOnce()
        } while !isAtEnd && failure == nil && buffer.count < min(before * 2, limit) && source.isReady(by: 0)
        if buffer.count == before, let failure { throw failure }
        return buffer.count > before
    }

    /// Reads ahead for a decision, until `isEnough`. It stops short of that at the end, at `limit` bytes, and when
    /// the input pauses or fails while `willDo`.
    func sample(limit: Int = Limits.recordBytes, until isEnough: (RawBytes) -> Bool, willDo: (RawBytes) -> Bool) throws
    {
        var deadline: Seconds?
        while !isAtEnd, pending.count < limit, !isEnough(pending) {
            if willDo(pending) {
                let end = deadline ?? Uptime.now + Self.patience
                deadline = end
                guard source.isReady(by: end), (try? fill(limit: limit)) == true else { return }
            } else {
                try fill(limit: limit)
            }
        }
    }

    /// Whether `fill` would return by the deadline.
    func hasMore(by deadline: Seconds) -> Bool {
        isAtEnd || failure != nil || source.isReady(by: deadline)
    }

    /// A failure at an offset into `pending`, with its line.
    func problem(_ cause: String, at offset: Int = 0) -> Failure {
        Failure(
            "line \(linesGone + buffer.bytes.part(0..<min(buffer.count, position + offset)).count(of: "\n") + 1): \(cause)"
        )
    }

    private func readOnce() {
        do {
            let bytes = try source.read()
            totalRead += bytes.count
            guard totalRead <= Limits.listBytes else { throw Limits.listTooLarge }
            bytes.withUnsafeBytes(buffer.append)
            isAtEnd = bytes.isEmpty
        } catch {
            failure = error
        }
    }
}
