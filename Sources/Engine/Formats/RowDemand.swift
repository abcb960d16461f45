import Foundation

/// How many rows are wanted of a list that is dear to read on. Its reading waits here once there are that many.
///
/// Guarded by `condition`.
final class RowDemand: @unchecked Sendable {
    private let condition: NSCondition = NSCondition()
    private var wantedCount: Int = .max

    func set(_ count: Int) {
        condition.withLock {
            guard count != wantedCount else { return }
            wantedCount = count
            condition.broadcast()
        }
    }

    func waitUntilMoreAreWanted(than count: Int) {
        condition.withLock {
            while wantedCount <= count { condition.wait() }
        }
    }
}
