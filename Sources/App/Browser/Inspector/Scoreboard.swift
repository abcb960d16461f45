import Events
import Requests
import Support

/// How each policy has done in the demo.
///
/// A policy's turn lasts until the next `p`, and is measured from its first scroll. So a turn without scrolling leaves
/// the policy's earlier score alone, and one with scrolling replaces it.
struct Scoreboard {
    /// From a scroll until every row in view has its picture.
    struct Wait: Equatable {
        var length: Seconds = 0
        var rowCount: Int = 0
        /// False while it goes on, and for good if a scroll or `p` cut it short.
        var isOver: Bool = false
    }

    struct Score: Equatable {
        var rowsScrolled: Int = 0
        /// Not the latest, or one more step down the list would wipe out the wait that a long scroll caused.
        var longestWait: Wait = Wait()
        var bytesNeverSeen: Int = 0
        var hungUpCount: Int = 0
    }

    private struct Turn {
        var score: Score = Score()
        var waitingSince: Seconds?
        /// What the activity had come to before the first scroll.
        var bytesBefore: Int = 0
        var hungUpBefore: Int = 0
    }

    private(set) var policy: Policy
    private(set) var tried: Set<Policy>
    private(set) var scores: [Policy: Score] = [:]
    private var turn: Turn = Turn()
    private var places: Range<Int> = 0..<0

    init(policy: Policy) {
        self.policy = policy
        tried = [policy]
    }

    var hasScrolledThisTurn: Bool { turn.score.rowsScrolled > 0 }

    mutating func beginTurn(of policy: Policy, at places: Range<Int>) {
        self.policy = policy
        self.places = places
        tried.insert(policy)
        turn = Turn()
    }

    /// Call it for each frame, with the places in the list that are on screen.
    mutating func watch(_ newPlaces: Range<Int>, isLoaded: Bool, activity: Activity, at now: Seconds) {
        let distance = Self.distance(from: places, to: newPlaces)
        places = newPlaces
        if distance > 0 {
            turn.score.rowsScrolled += distance
            turn.waitingSince = now
        }
        guard hasScrolledThisTurn else {
            turn.bytesBefore = activity.bytesNeverSeen
            turn.hungUpBefore = activity.hungUpCount
            return
        }
        timeWait(isLoaded: isLoaded, at: now)
        // Under `keep`, bytes stop counting when their row comes back.
        turn.score.bytesNeverSeen = max(0, activity.bytesNeverSeen - turn.bytesBefore)
        turn.score.hungUpCount = activity.hungUpCount - turn.hungUpBefore
        scores[policy] = turn.score
    }

    private mutating func timeWait(isLoaded: Bool, at now: Seconds) {
        guard let since = turn.waitingSince else { return }
        let wait = Wait(length: now - since, rowCount: places.count, isOver: isLoaded)
        if wait.length >= turn.score.longestWait.length { turn.score.longestWait = wait }
        if isLoaded { turn.waitingSince = nil }
    }

    /// A scroll moves both ends of the view the same way. A view that only grows or shrinks has not scrolled.
    private static func distance(from old: Range<Int>, to new: Range<Int>) -> Int {
        let down = min(new.lowerBound - old.lowerBound, new.upperBound - old.upperBound)
        let up = min(old.lowerBound - new.lowerBound, old.upperBound - new.upperBound)
        return max(down, up, 0)
    }
}
