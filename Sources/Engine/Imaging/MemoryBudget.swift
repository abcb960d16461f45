import Foundation
import Support

/// Memory that decodes share. They are let in in order, and one that is larger than the budget runs alone.
///
/// Guarded by `condition`.
package final class MemoryBudget: @unchecked Sendable {
    /// Three progressive 12-megapixel photos.
    static let decodes: MemoryBudget = MemoryBudget(bytes: 112_000_000)
    /// A cancel does not signal the condition, so a decode that waits looks this often.
    private static let checkpointInterval: Seconds = 0.01

    private let bytes: Int
    private let condition: NSCondition = NSCondition()
    private var used: Int = 0
    /// The tickets of those that wait, oldest first.
    private var line: [Int] = []
    private var ticketCount: Int = 0

    package init(bytes: Int) {
        self.bytes = bytes
    }

    var inUse: Int { condition.withLock { used } }
    var unused: Int { bytes - inUse }
    var isWaitedFor: Bool { condition.withLock { !line.isEmpty } }

    /// Waits for room, and stops waiting when the checkpoint throws.
    package func take(_ amount: Int, checkpoint: Checkpoint) throws {
        condition.lock()
        defer { condition.unlock() }
        let ticket = joinLine()
        defer { leaveLine(ticket) }
        while line.first != ticket || !hasRoom(for: amount) {
            try checkpoint()
            _ = condition.wait(until: Date(timeIntervalSinceNow: Self.checkpointInterval))
        }
        used += amount
    }

    /// For work that can as well be done later. It is called off if it would have to wait.
    func takeWithoutWaiting(_ amount: Int) throws {
        try condition.withLock {
            guard line.isEmpty, hasRoom(for: amount) else { throw CancellationError() }
            used += amount
        }
    }

    package func giveBack(_ amount: Int) {
        condition.withLock {
            used -= amount
            condition.broadcast()
        }
    }

    private func hasRoom(for amount: Int) -> Bool {
        let wouldRunAlone = used <= 0
        return wouldRunAlone || used + amount <= bytes
    }

    private func joinLine() -> Int {
        ticketCount += 1
        line.append(ticketCount)
        return ticketCount
    }

    private func leaveLine(_ ticket: Int) {
        line.removeAll { $0 == ticket }
        condition.broadcast()
    }
}
