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
    /// How often a terminal that has fallen silent is asked again, or a line in doubt is left to run empty.
    private static let retryInterval: Seconds = 3

    private let route: TerminalRoute
    private var gauge: LineGauge = LineGauge()
    private var questions: OpenQuestions = OpenQuestions()
    /// When the last byte that was sent will have set out.
    private var lineFreeAt: Seconds = 0
    /// When the slowest of lines would be done with the last frame that went while an answer was overdue.
    private var slowestLineFreeAt: Seconds = 0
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
        guard !isLocal else { return nil }
        let allowance = Int(gauge.rate * Self.pictureTime)
        return isGauged ? min(allowance, window) : allowance
    }

    /// While an answer is overdue no picture goes. Returns when that ends if none comes, or nil if pictures may go now.
    func endOfPictureHold(at now: Seconds) -> Seconds? {
        guard let silence, now >= silence.overdueAt, now < silence.muteAt else { return nil }
        return silence.muteAt
    }

    /// It may have passed. An answer may bring it forward.
    var nextFrameTime: Seconds {
        guard let silence else { return reckonedFrameTime }
        guard isWindowFull else { return max(reckonedFrameTime, drainingUntil) }
        // While answers are overdue the screen stays alive, at a pace that adds to no queue.
        let cautiousTime = min(slowestLineFreeAt, silence.muteAt)
        return max(reckonedFrameTime, silence.overdueAt, cautiousTime)
    }

    /// Until when to wait for the open questions' answers, on the way out. Nil if there are none.
    func lastCall(at now: Seconds) -> Seconds? {
        // A terminal that passes for local may be far all the same, unless it has been seen to be near.
        guard let silence = Silence(after: questions, on: gauge, isLocal: isLocal && gauge.isNear) else { return nil }
        // A terminal that has never answered is given no more than its time.
        guard hasEverAnswered else { return questions.lastQuestionTime + Silence.patience }
        let lastDeparture = isLocal ? now : max(now, lineFreeAt)
        return max(lastDeparture + gauge.roundTrip + Silence.patience, silence.muteAt)
    }

    /// Returns the frame with the questions that are to go with it.
    mutating func send(_ frame: [UInt8], at now: Seconds, mayAsk: Bool = true) -> [UInt8] {
        guard !frame.isEmpty else { return [] }
        forgetLostAnswers(at: now)
        let isSilent = isMute(at: now)
        let isOverdue = endOfPictureHold(at: now) != nil
        if isSilent { gauge.noteSilence() }
        if isOverdue { slowestLineFreeAt = now + Double(frame.count) / LineGauge.lowestRate }
        lineFreeAt = max(lineFreeAt, now) + gauge.time(for: frame.count)

        let canAsk = mayAsk && isGauged && !isOverdue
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
            drainingUntil = now + min(delay + Self.overlap, Silence.patience)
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
    /// Whether there are answers that say something of the line.
    private var isGauged: Bool { hasEverAnswered && route != .multiplexerOverSSH }

    private var reckonedFrameTime: Seconds { isLocal ? 0 : lineFreeAt - Self.overlap }

    /// How many bytes may be on their way: enough to fill the line from end to end, and little more.
    private var window: Int { gauge.capacity(in: gauge.roundTrip + Self.overlap + Self.pictureTime) }

    private var isWindowFull: Bool {
        if isLocal { return questions.bytesBehindOldest > Self.localWindow }
        return questions.bytesBehindOldest + questions.unaskedBytes >= window
    }

    private var silence: Silence? { Silence(after: questions, on: gauge, isLocal: isLocal) }

    /// From then on frames go by reckoning alone.
    private func isMute(at now: Seconds) -> Bool {
        guard let silence else { return false }
        return now >= silence.muteAt
    }

    /// With a question before it too, the time between the two answers is the frame's own, whatever the distance.
    private mutating func sendTimed(_ frame: [UInt8], at now: Seconds) -> [UInt8] {
        var bytes: [UInt8] = []
        let followsQuestion = openQuestionCount > 0 && questions.unaskedBytes == 0
        if !followsQuestion { bytes += ask(at: now) }
        questions.noteSent(frame.count, at: now)
        bytes += frame
        bytes += ask(at: now, followsOpening: !followsQuestion)
        return bytes
    }

    private mutating func ask(at now: Seconds, followsOpening: Bool = false) -> [UInt8] {
        questions.ask(at: now, followsOpening: followsOpening)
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
        if hasAskedAgain, questions.hasAnswerSinceLastQuestion, isMute(at: now) { forgetQuestions() }
    }
}
