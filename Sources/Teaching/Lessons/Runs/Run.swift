import Platform
import Support

/// A check at work in a process of its own, be it a lesson's or an exercise's. It ends when this is released.
package final class Run {
    private let child: WatchedChild
    private let shared: Locked<Recording>

    package init(_ command: [String], timeLimit: Seconds = .infinity, waking wakeUp: WakeUp) throws {
        let shared = Locked(Recording())
        self.shared = shared
        child = try WatchedChild(command, timeLimit: timeLimit) { line in
            shared.withLock { $0.take(line) }
        } onEnd: { ending in
            shared.withLock { $0.ending = ending }
            wakeUp.ring()
        }
    }

    /// What has happened so far.
    package var recording: Recording { shared.current }

    func pressKey() {
        child.pressKey()
    }
}
