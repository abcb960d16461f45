import Support

/// The questions that the terminal has yet to answer. All answers look alike, but they come in order.
struct OpenQuestions {
    struct Question {
        /// When the bytes that it follows were sent.
        let askedAt: Seconds
        let byteCount: Int
        /// With those of all the questions that were open before it.
        let bytesInFlight: Int
        let isOnEmptyLine: Bool
        /// Whether another question was asked just before its bytes, in the same write.
        let followsOpening: Bool
        /// False where the time of its answer will say nothing about the line.
        var isTimed: Bool
    }

    private(set) var all: [Question] = []
    private(set) var lastAnswerTime: Seconds?
    private(set) var lastQuestionTime: Seconds = 0
    /// What has been sent since the last question, and when that began.
    private(set) var unaskedBytes: Int = 0
    private var unaskedSince: Seconds = 0

    /// Sent after the frame that the terminal is busy with.
    var bytesBehindOldest: Int {
        all.dropFirst().reduce(0) { $0 + $1.byteCount }
    }

    var bytesInFlight: Int {
        all.reduce(unaskedBytes) { $0 + $1.byteCount }
    }

    var hasAnswerSinceLastQuestion: Bool {
        guard let lastAnswerTime else { return false }
        return lastAnswerTime > lastQuestionTime
    }

    /// When a line that is free from `start` on will have carried all that is unanswered.
    func finishTime(from start: Seconds, on gauge: LineGauge) -> Seconds {
        var time = start
        for question in all {
            time = max(time, question.askedAt) + gauge.time(for: question.byteCount)
        }
        return max(time, unaskedSince) + gauge.time(for: unaskedBytes)
    }

    mutating func noteSent(_ byteCount: Int, at now: Seconds) {
        if unaskedBytes == 0 { unaskedSince = now }
        unaskedBytes += byteCount
    }

    /// Bytes that were sent over some time cannot be timed by one answer.
    mutating func ask(at now: Seconds, followsOpening: Bool = false) {
        let start = unaskedBytes > 0 ? unaskedSince : now
        let isOnEmptyLine = all.isEmpty && unaskedBytes == 0
        let question = Question(
            askedAt: start, byteCount: unaskedBytes, bytesInFlight: bytesInFlight, isOnEmptyLine: isOnEmptyLine,
            followsOpening: followsOpening, isTimed: start == now)
        all.append(question)
        unaskedBytes = 0
        lastQuestionTime = now
    }

    /// Nil if none was open.
    mutating func takeAnswered(at now: Seconds) -> Question? {
        guard !all.isEmpty else { return nil }
        lastAnswerTime = now
        return all.removeFirst()
    }

    mutating func stopTiming() {
        for index in all.indices { all[index].isTimed = false }
    }

    mutating func forgetAll() {
        all = []
    }
}
