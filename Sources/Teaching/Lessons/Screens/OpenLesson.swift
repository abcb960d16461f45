import Checking
import Graphics
import Platform
import ScreenBasics
import Support

/// A lesson on the screen. Enter alone leads through its pages.
final class OpenLesson {
    enum Page: Hashable {
        case idea
        case code(Version)
        case prediction
        /// Runs this version beside those before it.
        case run(Version)
    }

    let lesson: Lesson
    let text: LessonText
    let pages: [Page]
    private(set) var page: Page = .idea
    private(set) var settings: Settings
    private(set) var isShowingServer: Bool = false
    /// The choice under the cursor, and the one that the learner settled on.
    private(set) var highlighted: Int = 0
    private(set) var prediction: Int?
    /// True once Enter has been pressed on the last page.
    private(set) var isDone: Bool = false
    private(set) var scroll: Scroll = Scroll()
    private var runs: [Page: Result<Comparison, Failure>] = [:]
    private let wakeUp: WakeUp

    init(_ lesson: Lesson, at version: Version, settings: Settings, wakeUp: WakeUp) {
        self.lesson = lesson
        self.settings = settings
        self.wakeUp = wakeUp
        text = lesson.text
        let later = lesson.versions.dropFirst().flatMap { [Page.code($0), .run($0)] }
        pages = [.idea, .code(.broken), .prediction, .run(.broken)] + later
        if version != .broken { turn(to: .code(version)) }
    }

    var run: Result<Comparison, Failure>? { runs[page] }
    var comparison: Comparison? { try? run?.get() }
    var isRunning: Bool { comparison?.isOver == false }

    /// The version whose code or run is in view.
    var version: Version {
        switch page {
        case .idea, .prediction: .broken
        case .code(let version), .run(let version): version
        }
    }

    func update(size: CellSize) {
        comparison?.update()
        scroll.fit(lineCount: body(in: size).count, height: size.rows)
    }

    func handle(_ key: Key) {
        if key == "s" || (isShowingServer && [.enter, .escape, .left, .right].contains(key)) {
            isShowingServer.toggle()
            scroll = Scroll()
        } else if isShowingServer {
            scroll.handle(key == " " ? .pageDown : key)
        } else if page != .prediction || !choose(by: key) {
            handleOnPage(key)
        }
    }

    func scroll(by count: Int) {
        scroll.move(by: count)
    }

    private func handleOnPage(_ key: Key) {
        switch key {
        case .enter where isRunning, " " where isRunning: answerPrompt(with: key)
        case " " where page == .run(version) && lesson.hasCancelKey: start(cue: .key)
        case " " where scroll.linesBelow > 0: scroll.handle(.pageDown)
        case .enter where page == pages.last: isDone = true
        case .enter, " ", .right: turn(by: 1)
        case .left: turn(by: -1)
        case .tab, "m": turn(to: .code(nextVersion))
        case "r": runAgain()
        case .character(let scalar) where !isRunning: changeSetting(by: Character(scalar))
        default: scroll.handle(key)
        }
    }

    private var nextVersion: Version {
        lesson.versions.drop { $0 != version }.dropFirst().first ?? .broken
    }

    /// Returns whether the key was one for choosing.
    private func choose(by key: Key) -> Bool {
        let choices = text.choices.indices
        switch key {
        case .down: highlighted = min(highlighted + 1, choices.count - 1)
        case .up: highlighted = max(highlighted - 1, 0)
        case .enter: predict(highlighted)
        case .character(let scalar):
            guard let number = Int(String(scalar)), choices.contains(number - 1) else { return false }
            predict(number - 1)
        default: return false
        }
        return true
    }

    private func predict(_ choice: Int) {
        highlighted = choice
        prediction = choice
        turn(to: .run(.broken))
    }

    private func answerPrompt(with key: Key) {
        switch comparison?.prompt {
        case .step: comparison?.pressKey()
        case .cancel where key == " ": comparison?.pressKey()
        // A run that has only just been started finds the press when it is ready.
        case nil where key == " " && comparison?.cue == .key: comparison?.pressKey()
        default: break
        }
    }

    private func changeSetting(by letter: Character) {
        guard let setting = settings.present.first(where: { String($0.key) == letter.lowercased() }) else { return }
        settings.step(setting, by: letter.isUppercase ? -1 : 1)
    }

    private func runAgain() {
        if page == .run(version) {
            start(cue: .scriptOrKey)
        } else if version == .broken, prediction == nil, page != .prediction {
            turn(to: .prediction)
        } else {
            runs[.run(version)] = nil
            turn(to: .run(version))
        }
    }

    private func turn(by count: Int) {
        let index = (pages.firstIndex(of: page) ?? 0) + count
        if pages.indices.contains(index) { turn(to: pages[index]) }
    }

    private func turn(to next: Page) {
        // A run that is left before its end is cancelled, of course.
        if isRunning { runs[page] = nil }
        page = next
        scroll = Scroll(to: firstLineToShow)
        if page == .run(version), comparison?.settings != settings { start(cue: .scriptOrKey) }
    }

    private func start(cue: Setup.Cue) {
        let versions = lesson.versions.prefix { $0 != version } + [version]
        scroll = Scroll()
        do {
            runs[page] = .success(try Comparison(lesson, Array(versions), settings: settings, cue: cue, waking: wakeUp))
        } catch {
            runs[page] = .failure(Failure(error))
        }
    }
}
