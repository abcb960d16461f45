import Support

/// What to make of an answer that does not come. At first the line may only be slower than was thought, and more bytes
/// would make that worse. Once even the slowest line would have brought the answer, the terminal is taken to be mute.
struct Silence {
    /// An answer that is later than expected by this much is overdue.
    static let patience: Seconds = 1
    /// The first question has nothing in front of it, so this is longer than any likely round trip.
    private static let firstAnswerTime: Seconds = 2
    /// ssh hands on only whole packets, so a question may wait for so many bytes that were sent after it.
    private static let largestPacket: Int = 32_768
    /// However large the frame, an overdue answer is given up after this.
    private static let longestDoubt: Seconds = 10

    let overdueAt: Seconds
    let muteAt: Seconds

    /// Nil if no question is open.
    init?(after questions: OpenQuestions, on gauge: LineGauge, isLocal: Bool) {
        guard let oldest = questions.all.first else { return nil }
        let travelTime = isLocal ? 0 : gauge.time(for: oldest.byteCount)
        let dueTime = oldest.askedAt + travelTime + gauge.roundTrip
        if isLocal {
            overdueAt = max(dueTime, questions.lastAnswerTime ?? 0) + Self.patience
            muteAt = overdueAt
        } else if let lastAnswerTime = questions.lastAnswerTime {
            let bytesInTheWay = min(questions.bytesInFlight, max(oldest.byteCount, Self.largestPacket))
            overdueAt = max(dueTime, lastAnswerTime) + Self.patience
            muteAt = overdueAt + min(Double(bytesInTheWay) / LineGauge.lowestRate, Self.longestDoubt)
        } else {
            // Nothing is known of the line yet.
            overdueAt = oldest.askedAt
            muteAt = oldest.askedAt + Self.firstAnswerTime
        }
    }
}
