import Platform
import ScreenBasics
import Support

/// A lesson on the screen: its idea, its pages of code, and a run.
final class OpenLesson {
    enum RunState {
        case notStarted
        case started(LessonRun)
        case couldNotStart(Failure)
    }

    /// No page is longer.
    private static let deepestScroll: Int = 99

    let lesson: Lesson
    private(set) var version: Version
    private(set) var settings: Settings
    /// The idea is first and the run last.
    private(set) var page: Int = 0
    private(set) var scroll: Int = 0
    private(set) var runState: RunState = .notStarted
    private let wakeUp: WakeUp

    init(_ lesson: Lesson, version: Version, settings: Settings, wakeUp: WakeUp) {
        self.lesson = lesson
        self.version = version
        self.settings = settings
        self.wakeUp = wakeUp
    }

    var run: LessonRun? {
        guard case .started(let run) = runState else { return nil }
        return run
    }

    var isRunning: Bool {
        guard let run else { return false }
        return run.result == nil
    }

    var runPage: Int { lesson.pages(of: version).count + 1 }
    var awaitsStep: Bool { run?.prompt != nil }
    /// From the last page of code on.
    var enterStartsRun: Bool { page >= runPage - 1 }

    func handle(_ key: Key) {
        switch key {
        case .enter where awaitsStep, " " where awaitsStep: run?.step()
        case .enter where enterStartsRun, "r": start()
        case .right, .enter, " ": turn(to: page + 1)
        case .left: turn(to: page - 1)
        case .down: scroll = min(scroll + 1, Self.deepestScroll)
        case .up: scroll = max(scroll - 1, 0)
        case .tab, "m": switchVersion()
        case .character(let scalar) where !isRunning: changeSetting(by: Character(scalar))
        default: break
        }
    }

    private func switchVersion() {
        version = version.next
        runState = .notStarted
        turn(to: min(page, 1))
    }

    private func changeSetting(by letter: Character) {
        guard let setting = settings.present.first(where: { String($0.key) == letter.lowercased() }) else { return }
        settings.step(setting, by: letter.isUppercase ? -1 : 1)
    }

    private func turn(to number: Int) {
        page = number.clamped(to: 0...runPage)
        scroll = 0
    }

    private func start() {
        turn(to: runPage)
        guard !isRunning else { return }
        do {
            runState = .started(try LessonRun(lesson, version, settings: settings, wakeUp: wakeUp))
        } catch {
            runState = .couldNotStart(Failure(error))
        }
    }
}
