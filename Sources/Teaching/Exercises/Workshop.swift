import Graphics
import Lessons
import Platform
import ScreenBasics
import Support
import Terminal

/// The screen beside the learner's editor: one exercise, and what came of its last save.
package final class Workshop: Screen {
    /// Often enough for a spinner and a timeline.
    private static let frameInterval: Seconds = 0.05

    package private(set) var isDone: Bool = false
    let watcher: Watcher
    private(set) var lesson: Lesson
    private(set) var isListing: Bool = false
    /// How many of each lesson's hints have been asked for.
    private(set) var hintCounts: [String: Int] = [:]
    private(set) var scroll: Scroll = Scroll()
    private(set) var now: Seconds = Uptime.now
    private let wakeUp: WakeUp

    /// Without a lesson, it starts at the first that has not passed.
    package init(in folder: ExerciseFolder, at chosen: Lesson?) throws {
        wakeUp = try WakeUp()
        let watcher = Watcher(of: folder, waking: wakeUp)
        self.watcher = watcher
        lesson = chosen ?? Lesson.all.first { !watcher.passed.contains($0.name) } ?? Lesson.all[0]
        watcher.check(lesson)
    }

    package func run() throws {
        defer { watcher.stop() }
        try Terminal.run(self, graphics: Graphics.none, wakeUp: wakeUp)
    }

    package var nextUpdate: Seconds? {
        Uptime.now + (watcher.trial == nil ? Watcher.lookingInterval : Self.frameInterval)
    }

    package func handle(_ input: Input) {
        if case .wheel(let count) = input { scroll.move(by: count) }
        guard case .key(let key) = input else { return }
        if key == "q" {
            isDone = true
        } else if isListing {
            handleInList(key)
        } else {
            handleInExercise(key)
        }
    }

    package func update(in terminal: Terminal) throws {
        now = Uptime.now
        if let saved = try watcher.update() {
            lesson = saved
            isListing = false
            scroll = Scroll()
        }
        let size = Scroll.area(in: Rect(terminal.size)).size
        scroll.fit(lineCount: body(in: size).count, height: size.rows)
    }

    private func handleInExercise(_ key: Key) {
        switch key {
        case "h":
            // After the last hint, it hides them again.
            hintCounts[lesson.name] = (hintCounts[lesson.name, default: 0] + 1) % (lesson.text.hints.count + 1)
            scroll = Scroll()
        case "n", .right: open(neighbour(1))
        case .enter where watcher.passed.contains(lesson.name): open(neighbour(1))
        case "p", .left: open(neighbour(-1))
        case "r": watcher.check(lesson)
        case "l", .escape: isListing = true
        default: scroll.handle(key)
        }
    }

    private func handleInList(_ key: Key) {
        switch key {
        case "j", .down: lesson = neighbour(1)
        case "k", .up: lesson = neighbour(-1)
        case .enter, .escape, "l": open(lesson)
        default: break
        }
    }

    private func neighbour(_ distance: Int) -> Lesson {
        let count = Lesson.all.count
        return Lesson.all[(lesson.number - 1 + distance + count) % count]
    }

    private func open(_ next: Lesson) {
        lesson = next
        isListing = false
        scroll = Scroll()
        let isKnown = watcher.outcomes[next.name] != nil || watcher.trial?.lesson.name == next.name
        if !isKnown { watcher.check(next) }
    }
}
