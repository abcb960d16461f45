import Foundation
import Support

/// Work that several threads wait for, each until its own point. Whoever still waits takes the next step, so the work
/// goes on while anyone wants it, and stops where the last of them left.
///
/// Guarded by `condition`, and `state` by `isBusy`.
package final class SharedWork<State>: @unchecked Sendable {
    private let condition: NSCondition = NSCondition()
    private var isBusy: Bool = false
    private var state: State

    /// Not `Void`: ThreadSanitizer reports false races on a property that has no size.
    package init(_ state: State) {
        self.state = state
    }

    /// A step that throws has to leave the state fit for another thread to go on from.
    package func advance(until isDone: () -> Bool, checkpoint: Checkpoint, step: (inout State) throws -> Void) throws {
        while !isDone() {
            try checkpoint()
            guard takeTurn() else { continue }
            defer { endTurn() }
            if !isDone() { try step(&state) }
        }
    }

    /// False after a short wait for another thread's step.
    private func takeTurn() -> Bool {
        condition.withLock {
            guard isBusy else {
                isBusy = true
                return true
            }
            condition.waitUntilNextCheckpoint()
            return false
        }
    }

    private func endTurn() {
        condition.withLock {
            isBusy = false
            condition.broadcast()
        }
    }
}

extension NSCondition {
    /// Soon enough that nobody sees the delay in cancelling.
    package static let checkpointInterval: Seconds = 0.01

    package func waitUntilNextCheckpoint() {
        _ = wait(until: Date(timeIntervalSinceNow: Self.checkpointInterval))
    }
}
