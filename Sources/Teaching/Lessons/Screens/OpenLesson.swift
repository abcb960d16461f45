import Platform
import ScreenBasics
import Support
import Terminal

/// A lesson on the screen: its idea, its pages of code, and a run.
final class OpenLesson {
    let lesson: Lesson
    private(set) var version: Version
    private(set) var settings: Settings
    /// The idea is first and the run last.
    private(set) var page: Int = 0
    private(set) var scroll: Int = 0
    private(set) var run: LessonRun?
    private(set) var failure: Failure?
    private let wakeUp: WakeUp

    init(_ lesson: Lesson, version: Version, settings: Settings, wakeUp: WakeUp) {
        self.lesson = lesson
        self.version = version
        self.settings = settings
        self.wakeUp = wakeUp
    }

    var isRunning: Bool { run != nil && run?.result == nil }
    var runPage: Int { lesson.pages(of: version).count + 1 }

    func handle(_ key: Key) {
        switch key {
        case .enter where run?.prompt != nil, " " where run?.prompt != nil: run?.step()
        case .enter where page == runPage - 1, .enter where page == runPage, "r": start()
        case .right, .enter, " ": turn(to: page + 1)
        case .left: turn(to: page - 1)
        case .down: scroll = min(scroll + 1, 99)
        case .up: scroll = max(scroll - 1, 0)
        case .tab, "m":
            (version, run) = (version.next, nil)
            turn(to: min(page, 1))
        case .character(let scalar) where !isRunning:
            let letter = Character(scalar)
            guard let setting = settings.present.first(where: { String($0.key) == letter.lowercased() }) else { return }
            settings.step(setting, by: letter.isUppercase ? -1 : 1)
        default: break
        }
    }

    private func turn(to number: Int) {
        (page, scroll) = (number.clamped(to: 0...runPage), 0)
    }

    private func start() {
        turn(to: runPage)
        guard !isRunning else { return }
        do { (run, failure) = (try LessonRun(lesson, version, settings: settings, wakeUp: wakeUp), nil) } catch {
            (run, failure) = (nil, Failure(error))
        }
    }
}
