import Requests
import Support

/// Which of the scheduler's keys are there for a view that is yet to come.
struct AheadWork {
    private(set) var wanted: AheadRequests = .nothing
    private(set) var wantedAt: Seconds = 0
    /// The keys that are out of view and have an attempt, the oldest first.
    private(set) var underWay: [WorkKey] = []
    /// The keys that have not been in view since they began ahead. What came of them counts for no tally.
    private(set) var unseen: Set<WorkKey> = []

    /// A key that has come into view is the view's from now on, with whatever attempt it has.
    mutating func want(_ requests: AheadRequests, beyond visible: [WorkKey], at now: Seconds) {
        wanted = requests
        wantedAt = now
        underWay.removeAll(where: visible.contains)
        unseen.subtract(visible)
    }

    /// `wasSeen` is for a picture that is only being rendered another way.
    mutating func begin(_ key: WorkKey, wasSeen: Bool) {
        underWay.append(key)
        if !wasSeen { unseen.insert(key) }
    }

    mutating func end(_ keys: [WorkKey]) {
        underWay.removeAll(where: keys.contains)
    }
}
