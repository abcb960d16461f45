import Support

/// How far away the terminal is and how fast the line to it, as far as its answers have shown.
struct LineGauge {
    /// In bytes a second, as all rates here. A modest 4 Mbit/s, for a line that has not been measured.
    private static let assumedRate: Double = 500_000
    /// What is near is most often on the same network.
    private static let assumedNearRate: Double = 25_000_000
    /// No line is taken to be slower, so however bad the answers look, frames go on coming.
    static let lowestRate: Double = 10_000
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
    /// Answers as close together as this were set off by one packet.
    private static let sameMoment: Seconds = 0.002
    /// What any line is trusted with: a second's worth at 0.1 Mbit/s.
    private static let leastCapacity: Int = 12_288
    /// A line is trusted with so many times what it has been seen to carry.
    private static let trust: Double = 2

    /// Of an empty line. No time at all, until an answer has come.
    private(set) var roundTrip: Seconds = 0
    private(set) var isNear: Bool = false
    private var measuredRate: Double?
    /// The most that has come through in a whole round trip. Unlike the measured rate, it is never too high by luck.
    private var provenRate: Double = 0
    /// What the round trip was, if the latest answer has made it longer.
    private var shorterRoundTrip: Seconds?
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

    /// How many bytes the line can be trusted to carry in this time.
    func capacity(in duration: Seconds) -> Int {
        let trustedRate = min(rate, Self.trust * provenRate)
        return max(Self.leastCapacity, Int(trustedRate * duration))
    }

    /// `previous` is the time of the answer before this one.
    mutating func noteAnswer(to question: OpenQuestions.Question, at now: Seconds, previous: Seconds) {
        let delay = now - question.askedAt
        answerCount += 1
        if delay < Self.nearRoundTrip { isNear = true }

        // ssh may put a frame in one packet with the question before it. That one was then late for the frame's size.
        let cameTogether = now - previous < Self.sameMoment && question.byteCount >= Self.fewestTellingBytes
        let heldUpItsOpening = cameTogether && question.followsOpening
        if heldUpItsOpening, let shorterRoundTrip { roundTrip = shorterRoundTrip }
        let lengthensRoundTrip = question.isOnEmptyLine && answerCount > 1 && delay > roundTrip
        shorterRoundTrip = lengthensRoundTrip ? roundTrip : nil
        if question.isOnEmptyLine || delay < roundTrip { roundTrip = delay }
        if delay > 0 { provenRate = max(provenRate, Double(question.bytesInFlight) / delay) }

        let isLate = delay > roundTrip + time(for: question.byteCount) + Self.longQueue
        lateAnswersInARow = isLate ? lateAnswersInARow + 1 : 0

        let earliestStart = question.askedAt + roundTrip
        let start = heldUpItsOpening ? earliestStart : max(earliestStart, previous)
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

        // A rate that was only assumed counts for nothing against one that was seen.
        let startsAfresh = measuredRate == nil && wasClearlySlow
        let restOfMemory = startsAfresh ? 0 : max(0, Self.memory - duration)
        let latestRate = (Double(byteCount) + rate * restOfMemory) / (duration + restOfMemory)
        let lowestBelieved = (measuredRate ?? 0) / Self.steepestFall
        measuredRate = max(latestRate, lowestBelieved, Self.lowestRate)
    }
}
