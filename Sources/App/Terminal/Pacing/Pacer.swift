import Support

/// Says when the next frame may go and how much it may carry, so that a key never waits behind a queue.
///
/// sshd takes megabytes at once, so a write that succeeds says nothing about the line. The answer to a question that
/// follows a frame does: that frame has arrived. Between answers, the pacer reckons with the rate that they have shown.
struct Pacer {
    /// The pictures of one frame may keep the line busy for this long.
    private static let pictureTime: Seconds = 0.04
    /// The next frame goes this long before the line is free. Only a short queue can show that a line has got faster.
    private static let overlap: Seconds = 0.03
    /// More than a pseudo-terminal holds, so a local terminal that reads as it draws is never waited for.
    private static let localWindow: Int = 131_072
    /// Such a terminal is asked only after so many bytes.
    private static let localBytesPerQuestion: Int = 32_768
    /// An answer that is later than expected by this much is no longer waited for.
    private static let patience: Seconds = 1
    /// How often a terminal that has fallen silent is asked again, or a line in doubt is left to run empty.
    private static let retryInterval: Seconds = 3

    private let route: TerminalRoute
    private var gauge: LineGauge = LineGauge()
    private var questions: OpenQuestions = OpenQuestions()
    /// When the last byte that was sent will have set out.
    private var lineFreeAt: Seconds = 0
    /// Until then no frame goes, unless all answers have come.
    private var drainingUntil: Seconds = 0
    /// Whether a question was asked into a silence that has not been explained since.
    private var hasAskedAgain: Bool = false

    init(route: TerminalRoute) {
        self.route = route
    }

    var openQuestionCount: Int { questions.all.count }

    /// How many bytes of pictures a frame may carry. A local terminal has no limit.
    var pictureAllowance: Int? {
        isLocal ? nil : Int(gauge.rate * Self.pictureTime)
    }

    /// It may have passed. An answer may bring it forward.
    var nextFrameTime: Seconds {
        guard let silenceTime else { return reckonedFrameTime }
        if questions.bytesBehindOldest > window { return max(reckonedFrameTime, silenceTime) }
        return max(reckonedFrameTime, drainingUntil)
    }

    /// Until when to wait for the open questions' answers, on the way out. Nil if there are none.
    func lastCall(at now: Seconds) -> Seconds? {
        guard openQuestionCount > 0 else { return nil }
        // A terminal that has never answered is given no more than its time.
        guard hasEverAnswered else { return questions.lastQuestionTime + Self.patience }
        let lastDeparture = isLocal ? now : max(now, lineFreeAt)
        return lastDeparture + gauge.roundTrip + Self.patience
    }

    /// Returns the frame with the questions that are to go with it.
    mutating func send(_ frame: [UInt8], at now: Seconds, mayAsk: Bool = true) -> [UInt8] {
        guard !frame.isEmpty else { return [] }
        forgetLostAnswers(at: now)
        let isSilent = isSilent(at: now)
        if isSilent { gauge.noteSilence() }
        lineFreeAt = max(lineFreeAt, now) + gauge.time(for: frame.count)

        let canAsk = mayAsk && hasEverAnswered && route != .multiplexerOverSSH
        let isTimed = canAsk && !isSilent && !(isLocal && gauge.isNear)
        if isTimed { return sendTimed(frame, at: now) }

        questions.noteSent(frame.count, at: now)
        guard canAsk else { return frame }
        if isSilent { return frame + askAgainIfDue(at: now) }
        guard questions.unaskedBytes >= Self.localBytesPerQuestion else { return frame }
        return frame + ask(at: now)
    }

    /// The probe ends each round with the same question.
    mutating func noteProbeQuestion(at now: Seconds) {
        questions.ask(at: now)
    }

    mutating func takeAnswer(at now: Seconds) {
        let previous = questions.lastAnswerTime ?? 0
        guard let question = questions.takeAnswered(at: now) else { return }
        if openQuestionCount == 0 { hasAskedAgain = false }
        guard route != .multiplexerOverSSH else { return }

        if question.isTimed { gauge.noteAnswer(to: question, at: now, previous: previous) }
        lineFreeAt = questions.finishTime(from: now - gauge.roundTrip, on: gauge)
        if question.isTimed, gauge.isInDoubt, !isLocal, now > drainingUntil + Self.retryInterval {
            let delay = now - question.askedAt
            drainingUntil = now + min(delay + Self.overlap, Self.patience)
        }
    }

    /// The answers to the open questions will be read later than they come.
    mutating func stopTiming() {
        questions.stopTiming()
    }

    /// The terminal is someone else's for a while.
    mutating func forgetQuestions() {
        questions.forgetAll()
        hasAskedAgain = false
    }

    private var isLocal: Bool { route == .unknown && !gauge.isFar }
    private var hasEverAnswered: Bool { questions.lastAnswerTime != nil }

    private var reckonedFrameTime: Seconds { isLocal ? 0 : lineFreeAt - Self.overlap }

    /// How many bytes may be on their way: enough to fill the line from end to end, and little more.
    private var window: Int {
        if isLocal { return Self.localWindow }
        return Int(gauge.rate * (gauge.roundTrip + Self.overlap + Self.pictureTime))
    }

    /// When the terminal will count as silent, unless it answers. From then on frames go by reckoning alone.
    private var silenceTime: Seconds? {
        guard let oldest = questions.all.first else { return nil }
        let travelTime = isLocal ? 0 : gauge.time(for: oldest.byteCount)
        let dueTime = oldest.askedAt + travelTime + gauge.roundTrip
        return max(dueTime, questions.lastAnswerTime ?? 0) + Self.patience
    }

    private func isSilent(at now: Seconds) -> Bool {
        guard let silenceTime else { return false }
        return now >= silenceTime
    }

    /// With a question before it too, the time between the two answers is the frame's own, whatever the distance.
    private mutating func sendTimed(_ frame: [UInt8], at now: Seconds) -> [UInt8] {
        var bytes: [UInt8] = []
        let followsQuestion = openQuestionCount > 0 && questions.unaskedBytes == 0
        if !followsQuestion { bytes += ask(at: now) }
        questions.noteSent(frame.count, at: now)
        bytes += frame
        bytes += ask(at: now)
        return bytes
    }

    private mutating func ask(at now: Seconds) -> [UInt8] {
        questions.ask(at: now)
        return EscapeSequence.attributesQuestion
    }

    private mutating func askAgainIfDue(at now: Seconds) -> [UInt8] {
        guard now >= questions.lastQuestionTime + Self.retryInterval else { return [] }
        let bytes = ask(at: now)
        hasAskedAgain = true
        // There is no telling which question the next answer is for.
        questions.stopTiming()
        return bytes
    }

    /// A slow terminal gives all its answers in the end. One that answers again and then stops short has lost some.
    private mutating func forgetLostAnswers(at now: Seconds) {
        if hasAskedAgain, questions.hasAnswerSinceLastQuestion, isSilent(at: now) { forgetQuestions() }
    }
}
