import Support

/// How lately, and how fast, pictures have been leaving the view.
///
/// The scheduler judges a fling by the same rule. But it takes every key that goes for a scroll, and keys ahead of the
/// view come and go while nothing moves.
struct Scrolling {
    /// Scrolls closer together than this are a fling. A held key repeats several times faster.
    private static let usualFlingGap: Seconds = 0.15
    /// Longer than the gap between two repeats of a held key, so that the first scroll of a fling starts nothing.
    private static let pauseAfterLoneScroll: Seconds = 0.05

    /// From when the view counts as standing still.
    private(set) var restsFrom: Seconds = -.infinity
    private let flingGap: Seconds
    private var lastScroll: Seconds = -.infinity
    private var flingEnds: Seconds = -.infinity

    init(settle: Seconds) {
        flingGap = max(Self.usualFlingGap, settle)
    }

    /// Whether a scroll at this time would make a fling.
    func hasJustScrolled(at time: Seconds) -> Bool { time - lastScroll < flingGap }

    func isFlinging(at time: Seconds) -> Bool { time < flingEnds }

    mutating func noteScroll(at time: Seconds) {
        if hasJustScrolled(at: time) { flingEnds = time + flingGap }
        restsFrom = max(flingEnds, time + Self.pauseAfterLoneScroll)
        lastScroll = time
    }
}
