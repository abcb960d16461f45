import Foundation
import Support

/// Memory that decodes share. They are let in in order, and one that is larger than the budget runs alone.
///
/// Guarded by `condition`.
package final class MemoryBudget: @unchecked Sendable {
    /// Three progressive 12-megapixel photos.
    static let decodes: MemoryBudget = MemoryBudget(bytes: 112_000_000)

    private let bytes: Int
    private let condition: NSCondition = NSCondition()
    private var used: Int = 0
    private var line: [Int] = []
    private var ticketCount: Int = 0

    package init(bytes: Int) {
        self.bytes = bytes
    }

    /// Waits for room, and stops waiting when the checkpoint throws.
    package func take(_ amount: Int, checkpoint: Checkpoint) throws {
        condition.lock()
        ticketCount += 1
        let ticket = ticketCount
        line.append(ticket)
        defer {
            line.removeAll { $0 == ticket }
            condition.broadcast()
            condition.unlock()
        }
        while line.first != ticket || (used > 0 && used + amount > bytes) {
            try checkpoint()
            _ = condition.wait(until: Date(timeIntervalSinceNow: 0.01))
        }
        used += amount
    }

    package func giveBack(_ amount: Int) {
        condition.withLock {
            used -= amount
            condition.broadcast()
        }
    }
}
