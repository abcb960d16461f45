import Support

@testable import Terminal

/// A pacer, and a terminal behind a line that queues whatever it is given, on a clock of their own.
struct VirtualLine {
    private static let tick: Seconds = 0.001
    private static let frameInterval: Seconds = 0.016

    var bytesPerSecond: Double
    var roundTrip: Seconds
    /// So many of the coming questions get no answer.
    var answersToLose: Int
    /// A frame with text and drafts, and no pictures.
    var draftSize = 2000
    /// As with ssh's packets, a question is answered only with the frame that it precedes.
    var deliversWholeFrames = false
    var pacer: Pacer
    private(set) var now: Seconds = 100
    private(set) var questionCount = 0
    /// For each frame of the last `draw`: how long it stood in the queue.
    private(set) var queueTimes: [Seconds] = []
    /// The longest time between two frames of the last `draw`.
    private(set) var longestGap: Seconds = 0
    private var freeAt: Seconds = 0
    private var answerTimes: [Seconds] = []

    init(megabits: Double, roundTrip: Seconds, route: TerminalRoute = .ssh, answersToLose: Int = 0) {
        bytesPerSecond = megabits * 125_000
        self.roundTrip = roundTrip
        self.answersToLose = answersToLose
        pacer = Pacer(route: route)
        pacer.noteProbeQuestion(at: now)
        carryQuestion()
    }

    var longestQueue: Seconds { queueTimes.max() ?? 0 }
    var frameCount: Int { queueTimes.count }

    /// Sends frames as fast as the pacer lets it. Without a size, each is as large as its pictures may be.
    mutating func draw(for duration: Seconds, frameSize: Int? = nil) {
        queueTimes = []
        longestGap = 0
        var lastFrame = now
        let end = now + duration
        while now < end {
            wait(Self.tick)
            longestGap = max(longestGap, now - lastFrame)
            guard now >= max(pacer.nextFrameTime, lastFrame + Self.frameInterval) else { continue }
            let holdsPictures = pacer.endOfPictureHold(at: now) != nil
            send(holdsPictures ? draftSize : frameSize ?? pacer.pictureAllowance ?? 1000)
            lastFrame = now
        }
    }

    mutating func send(_ byteCount: Int) {
        queueTimes.append(max(0, freeAt - now))
        let bytes = pacer.send([UInt8](repeating: 0, count: byteCount), at: now)
        let question = EscapeSequence.attributesQuestion
        if bytes.starts(with: question), !deliversWholeFrames { carryQuestion() }
        freeAt = max(freeAt, now) + Double(byteCount) / bytesPerSecond
        if bytes.starts(with: question), deliversWholeFrames { carryQuestion() }
        if bytes.last == question.last { carryQuestion() }
    }

    mutating func wait(_ duration: Seconds) {
        now += duration
        while let time = answerTimes.first, time <= now {
            answerTimes.removeFirst()
            pacer.takeAnswer(at: time)
        }
    }

    /// Waits as the program does on its way out. Returns how many answers come too late, and go to the shell.
    mutating func leave() -> Int {
        while let lastCall = pacer.lastCall(at: now) {
            guard let answerTime = answerTimes.first, answerTime <= lastCall else {
                now = max(now, lastCall)
                break
            }
            now = max(now, answerTime)
            wait(0)
        }
        return answerTimes.count
    }

    private mutating func carryQuestion() {
        questionCount += 1
        if answersToLose > 0 {
            answersToLose -= 1
        } else {
            answerTimes.append(max(freeAt, now) + roundTrip)
        }
    }
}
