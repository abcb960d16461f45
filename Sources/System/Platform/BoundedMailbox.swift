import Foundation

/// A mailbox whose sender waits while it is full, and so runs no further ahead than its capacity.
///
/// Guarded by `condition`.
package final class BoundedMailbox<Message: Sendable>: @unchecked Sendable {
    private let capacity: Int
    private let mailbox: Mailbox<Message>
    private let condition: NSCondition = NSCondition()
    /// Of the messages that have not been taken.
    private var weight: Int = 0
    private var isClosed: Bool = false

    package init(capacity: Int, waking wakeUp: WakeUp) {
        self.capacity = capacity
        mailbox = Mailbox(waking: wakeUp)
    }

    /// Throws `CancellationError` once the mailbox is closed, also if that happens during the wait.
    package func send(_ message: Message, weighing messageWeight: Int = 0) throws {
        condition.lock()
        defer { condition.unlock() }
        while weight >= capacity, !isClosed { condition.wait() }
        if isClosed { throw CancellationError() }
        weight += messageWeight
        mailbox.send(message)
    }

    package func takeAll() -> [Message] {
        condition.withLock {
            weight = 0
            condition.broadcast()
            return mailbox.takeAll()
        }
    }

    /// Drops what has not been taken.
    package func close() {
        condition.withLock { isClosed = true }
        _ = takeAll()
    }
}
