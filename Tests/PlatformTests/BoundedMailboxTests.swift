import Foundation
import Harness
import Platform
import Support
import Testing

struct BoundedMailboxTests {
    let mailbox: BoundedMailbox<Int>
    let sentCount = Locked(0)
    let wasCancelled = Locked(false)

    /// The sender has no end of messages, and three of them fill the mailbox.
    init() throws {
        mailbox = BoundedMailbox(capacity: 30, waking: try WakeUp())
        Thread.start("sender") { [mailbox, sentCount, wasCancelled] in
            do {
                for number in 0... {
                    try mailbox.send(number, weighing: 10)
                    sentCount.withLock { $0 += 1 }
                }
            } catch {
                wasCancelled.withLock { $0 = error is CancellationError }
            }
        }
    }

    @Test func theSenderWaitsUntilItsMessagesAreTaken() throws {
        defer { mailbox.close() }
        try waitUntil("it is full") { sentCount.current >= 3 }
        #expect(mailbox.takeAll() == [0, 1, 2])
        try waitUntil("it is full again") { sentCount.current >= 6 }
        #expect(mailbox.takeAll() == [3, 4, 5])
    }

    @Test func closingItEndsTheWait() throws {
        try waitUntil("it is full") { sentCount.current >= 3 }
        mailbox.close()
        try waitUntil("the sender gives up") { wasCancelled.current }
        #expect(mailbox.takeAll() == [])
    }
}
