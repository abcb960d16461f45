import Platform
import Support

/// Finds out when tmux has lost our pictures.
///
/// tmux keeps a pane's text, but kitty's pictures only pass through it, to whichever terminal shows the pane just then.
/// It does not tell when that changes. So it is asked after each frame, key and sign, and never while all is at rest.
struct TmuxWatch {
    struct Finding {
        /// Nil while the pane is hidden, when there may be no terminal to tell of.
        let answer: TmuxAnswer?
        let hasLostPictures: Bool
    }

    /// As far as tmux reports it, which takes `focus-events on`.
    private enum Focus { case held, lost, lostWhileSending }

    /// Few leave a window and come back sooner. It also lets tmux finish a redraw, during which it passes nothing.
    private static let interval: Seconds = 0.2
    /// More than tmux prints for one terminal.
    private static let longestRead: Int = 16_384

    /// Whether someone has seen the pane, and now nobody does.
    private(set) var hasLeftView: Bool = false
    private var focus: Focus = .held
    private var dueTime: Seconds?
    private var earliestTime: Seconds = 0
    private var query: TmuxQuery?
    private var printed: [UInt8] = []
    private var lastAudience: String?
    private var mayHaveLostPictures: Bool = false

    /// While tmux is being asked: call `read` when this can be read.
    var output: Descriptor? { query?.output }
    /// When to call `askIfDue`.
    var nextQuestionTime: Seconds? { query == nil ? dueTime : nil }

    mutating func askSoon() {
        dueTime = earliestTime
    }

    mutating func noteFrame() {
        if focus == .lost { focus = .lostWhileSending }
        askSoon()
    }

    mutating func noteFocus(isGained: Bool, at now: Seconds) {
        guard isGained else {
            if focus == .held { focus = .lost }
            return
        }
        // The pane may have been hidden too briefly for any question to find it so.
        if focus == .lostWhileSending { mayHaveLostPictures = true }
        focus = .held
        askAfterRedraw(at: now)
    }

    mutating func noteResize(at now: Seconds) {
        mayHaveLostPictures = true
        askAfterRedraw(at: now)
    }

    mutating func askIfDue(at now: Seconds) {
        guard let time = nextQuestionTime, now >= time else { return }
        dueTime = nil
        earliestTime = now + Self.interval
        query = try? TmuxQuery()
    }

    /// Nil until all of the answer has come.
    mutating func read() -> Finding? {
        guard let running = query else { return nil }
        if let bytes = try? running.output.read(upTo: Self.longestRead), !bytes.isEmpty {
            printed += bytes
            return nil
        }
        running.child.wait()
        let text = String(utf8: printed)
        query = nil
        printed = []
        return text.isEmpty ? nil : take(text)
    }

    mutating func take(_ text: String) -> Finding {
        let answer = TmuxAnswer(text)
        hasLeftView = answer.isHidden && lastAudience != nil
        if answer.isHidden {
            mayHaveLostPictures = true
            return Finding(answer: nil, hasLostPictures: false)
        }
        let hasNewAudience = lastAudience != nil && lastAudience != answer.audience
        let hasLostPictures = mayHaveLostPictures || hasNewAudience
        lastAudience = answer.audience
        mayHaveLostPictures = false
        return Finding(answer: answer, hasLostPictures: hasLostPictures)
    }

    private mutating func askAfterRedraw(at now: Seconds) {
        earliestTime = now + Self.interval
        askSoon()
    }
}
