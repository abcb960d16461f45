import Support

/// How far away the terminal is and how fast the line to it, as far as its answers have shown.
struct LineGauge {
    /// In bytes a second, as all rates here. A modest 4 Mbit/s, for a line that has not been measured.
    private static let assumedRate: Double = 500_000
    /// What is near is most often on the same network.
    private static let assumedNearRate: Double = 25_000_000
    /// However bad the answers look, frames go on coming.
    private static let lowestRate: Double = 10_000
    /// A terminal on the same machine answers within a frame of its own.
    private static let nearRoundTrip: Seconds = 0.025
    /// A terminal that is just opening is slow with its first few answers, too.
    private static let answersThatProveDistance: Int = 5
    /// The pacer never means a frame to stand in a queue for so long.
    private static let longQueue: Seconds = 0.08
    /// So many late answers in a row are no hiccup.
    private static let lateAnswersToDoubt: Int = 3
    /// The rate is that of the line's latest work of this length.
    private static let memory: Seconds = 0.15
    /// The time of an answer varies by this much for no reason.
    private static let jitter: Seconds = 0.02
    /// One late answer may be a hiccup, so it divides the rate by no more than this.
    private static let steepestFall: Double = 4
    /// If fewer bytes than these come late, it is not for their number.
    private static let fewestTellingBytes: Int = 4000

    /// Of an empty line. No time at all, until an answer has come.
    private(set) var roundTrip: Seconds = 0
    private(set) var isNear: Bool = false
    private var measuredRate: Double?
    private var answerCount: Int = 0
    private var lateAnswersInARow: Int = 0

    var isFar: Bool { !isNear && answerCount >= Self.answersThatProveDistance }

    /// Either there is a queue or the line has become longer. Only a question on an empty line can tell.
    var isInDoubt: Bool { lateAnswersInARow >= Self.lateAnswersToDoubt }

    var rate: Double {
        if let measuredRate { return measuredRate }
        return isNear ? Self.assumedNearRate : Self.assumedRate
    }

    /// How long the line is busy with so many bytes.
    func time(for byteCount: Int) -> Seconds {
        Double(byteCount) / rate
    }

    /// `previous` is the time of the answer before this one.
    mutating func noteAnswer(to question: OpenQuestions.Question, at now: Seconds, previous: Seconds) {
        let delay = now - question.askedAt
        answerCount += 1
        if delay < Self.nearRoundTrip { isNear = true }
        if question.isOnEmptyLine || delay < roundTrip { roundTrip = delay }

        let isLate = delay > roundTrip + time(for: question.byteCount) + Self.longQueue
        lateAnswersInARow = isLate ? lateAnswersInARow + 1 : 0

        let start = max(question.askedAt + roundTrip, previous)
        noteDelivery(of: question.byteCount, taking: now - start)
    }

    /// The line may be far slower than was thought.
    mutating func noteSilence() {
        measuredRate = min(rate, Self.assumedRate)
    }

    private mutating func noteDelivery(of byteCount: Int, taking duration: Seconds) {
        let wasEnoughToTime = time(for: byteCount) >= Self.jitter
        let wasClearlySlow = byteCount >= Self.fewestTellingBytes && duration > 2 * Self.jitter
        guard wasEnoughToTime || wasClearlySlow else { return }

        let restOfMemory = max(0, Self.memory - duration)
        let latestRate = (Double(byteCount) + rate * restOfMemory) / (duration + restOfMemory)
        let lowestBelieved = (measuredRate ?? 0) / Self.steepestFall
        measuredRate = max(latestRate, lowestBelieved, Self.lowestRate)
    }
}
