import Support

/// Notices when someone has had to wait for one page after another.
struct WaitingStreak: Sendable {
    private enum Wait {
        /// Its pictures are on their way. `share` is how much of a screen is new.
        case underWay(since: Seconds, share: Double)
        case over
    }

    /// A shorter wait passes for the page turning.
    private static let noticeable: Seconds = 0.3
    /// Fewer could be bad luck.
    private static let severalPages: Double = 3

    private var places: Range<Int> = 0..<0
    private var wait: Wait = .over
    private var pagesWaitedFor: Double = 0

    var isLong: Bool { pagesWaitedFor >= Self.severalPages }

    /// Call it for each frame. A jump or a fling ends the streak, since looking ahead would not have helped there.
    mutating func watch(_ navigation: Navigation, isLoaded: Bool, at now: Seconds) {
        if navigation.placesOnScreen != places { turnPage(of: navigation, at: now) }
        guard case .underWay(let since, let share) = wait else { return }
        if now - since >= Self.noticeable {
            pagesWaitedFor += share
            wait = .over
        } else if isLoaded {
            endStreak()
        }
    }

    private mutating func turnPage(of navigation: Navigation, at now: Seconds) {
        let newCount = navigation.placesOnScreen.count { !places.contains($0) }
        places = navigation.placesOnScreen
        if case .underWay = wait { endStreak() }
        switch navigation.lastMove {
        case .jump: endStreak()
        case .travel: wait = .underWay(since: now, share: Double(newCount) / Double(navigation.placesPerScreen))
        }
    }

    private mutating func endStreak() {
        pagesWaitedFor = 0
        wait = .over
    }
}
