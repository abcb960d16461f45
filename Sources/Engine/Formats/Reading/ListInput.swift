import Platform
import Support

/// A window on a list's bytes. A reader takes whole records from the front, and asks for more when one is incomplete.
final class ListInput {
    /// How long a pause in the input may hold back a decision that more of it would only make surer.
    private static let patience: Seconds = 0.15
    /// A deadline that has always passed.
    private static let atOnce: Seconds = 0

    private(set) var isAtEnd: Bool = false
    /// Called before each wait, so that the rows read so far do not wait too.
    var beforeWaiting: () throws -> Void = {}
    private let source: any ByteSource
    private let buffer: ByteBuffer = ByteBuffer()
    /// Where in the buffer the pending bytes start.
    private var position: Int = 0
    private var linesDiscarded: Int = 0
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

    /// Reads more. False at the end of the list. Throws if over `limit` bytes are pending already.
    @discardableResult
    func fill(limit: Int = Limits.recordBytes) throws -> Bool {
        try beforeWaiting()
        if let failure { throw failure }
        guard !isAtEnd else { return false }
        guard pending.count <= limit else { throw problem(Limits.recordTooLarge.description) }
        discardConsumed()

        let countBefore = buffer.count
        // Each fill rescans the record it could not finish, so a long one has to arrive in growing steps.
        let goal = min(countBefore * 2, limit)
        repeat {
            readOnce()
        } while !hasStopped && buffer.count < goal && source.isReady(by: Self.atOnce)

        if buffer.count > countBefore { return true }
        if let failure { throw failure }
        return false
    }

    /// Reads ahead for a decision, until what is pending `isEnough`, or the list ends, or a record's limit is reached.
    /// Once what is pending `willDo`, it also stops when the input pauses or fails.
    func sample(until isEnough: (RawBytes) -> Bool, settlingFor willDo: (RawBytes) -> Bool) throws {
        var patienceEnds: Seconds?
        while !isAtEnd, pending.count < Limits.recordBytes, !isEnough(pending) {
            guard willDo(pending) else {
                try fill()
                continue
            }
            let deadline = patienceEnds ?? Uptime.now + Self.patience
            patienceEnds = deadline
            guard source.isReady(by: deadline) else { return }
            // A failure is kept, and the reader meets it after the rows before it.
            guard let gotMore = try? fill(), gotMore else { return }
        }
    }

    /// Whether `fill` would return by the deadline.
    func canFill(by deadline: Seconds) -> Bool {
        hasStopped || source.isReady(by: deadline)
    }

    /// A failure at an offset into `pending`, with its line.
    func problem(_ cause: String, at offset: Int = 0) -> Failure {
        let before = buffer.bytes.part(0..<min(buffer.count, position + offset))
        let line = linesDiscarded + before.count(of: "\n") + 1
        return Failure("line \(line): \(cause)")
    }

    /// Whether the source has failed, so that no more will come than is pending.
    var isBroken: Bool { failure != nil }

    private var hasStopped: Bool { isAtEnd || isBroken }

    private func discardConsumed() {
        linesDiscarded += buffer.bytes.part(0..<position).count(of: "\n")
        buffer.removeFirst(position)
        position = 0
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
