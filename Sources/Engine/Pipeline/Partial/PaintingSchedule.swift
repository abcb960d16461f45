import Requests
import Support

/// When one picture that is still downloading is worth painting, or painting again.
struct PaintingSchedule {
    private struct Timing {
        /// A download that takes less than this is left to finish.
        let slowDownload: Seconds
        /// How long a download is watched before its pace is believed.
        let trial: Seconds
        /// The least time from one painting to the next.
        let interval: Seconds
    }

    /// A screenful of photos shares a good line in under a second each, and needs no help.
    private static let thumbnail: Timing = Timing(slowDownload: 1.2, trial: 0.4, interval: 0.3)
    /// The user is looking straight at it. The first passes of a screenful still come within the trial.
    private static let preview: Timing = Timing(slowDownload: 0.4, trial: 0.2, interval: 0.2)
    /// Each painting decodes from the file's start, so the bytes must have grown by one part in this many. All the
    /// paintings together then read about so many times the file, however large it is and however slow the line.
    private static let partsOfGrowth: Int = 20

    private(set) var paintedAt: Seconds = -.infinity
    private var heldWhenPainted: Int = 0
    private let timing: Timing

    init(for purpose: WorkKey.Purpose) {
        timing = purpose == .preview ? Self.preview : Self.thumbnail
    }

    func isDue(with inflow: Inflow, at time: Seconds) -> Bool {
        guard time - paintedAt >= timing.interval else { return false }
        // A download that has started again has fewer bytes, and perhaps those of another file.
        let change = abs(inflow.held - heldWhenPainted)
        guard change > heldWhenPainted / Self.partsOfGrowth else { return false }
        let isKnownToBeSlow = heldWhenPainted > 0
        return isKnownToBeSlow || inflow.takes(longerThan: timing.slowDownload, judgedAfter: timing.trial, at: time)
    }

    mutating func notePainting(of held: Int, at time: Seconds) {
        heldWhenPainted = held
        paintedAt = time
    }

    mutating func postpone(at time: Seconds) {
        paintedAt = time
    }
}

/// Keeps all the painting within a share of one core, by a rest in proportion to each painting's cost.
struct PaintingAllowance {
    /// Painting gets one second in this many.
    private static let secondsForEachOfWork: Double = 4
    /// Lets a screenful of cheap paintings follow one another, rather than each wait for the next frame.
    private static let credit: Seconds = 0.1

    private var restedAt: Seconds = -.infinity

    func allowsPainting(at time: Seconds) -> Bool {
        time + Self.credit >= restedAt
    }

    mutating func charge(from start: Seconds, to end: Seconds) {
        restedAt = max(restedAt, start) + (end - start) * Self.secondsForEachOfWork
    }
}
