import Graphics
import Platform
import ScreenBasics
import Support
import Terminal

/// The menu of lessons, and the one that is open.
package final class Classroom: Screen {
    package private(set) var isDone: Bool = false
    private var selected: Int = 0
    private var open: OpenLesson?
    private let wakeUp: WakeUp
    /// Given as flags. They apply to each lesson that has them.
    private let changes: [Setting: Int]
    private let version: Version

    package init(opening lesson: Lesson?, version: Version?, changes: [Setting: Int]) throws {
        wakeUp = try WakeUp()
        self.changes = changes
        self.version = version ?? .broken
        if let index = Lesson.all.firstIndex(where: { $0.name == lesson?.name }) { openLesson(index) }
    }

    package func run() throws {
        try Terminal.run(self, graphics: Graphics.none, wakeUp: wakeUp)
    }

    package var nextUpdate: Seconds? {
        guard let open, open.isRunning else { return nil }
        return Uptime.now + LessonRun.heartbeat
    }

    package func handle(_ input: Input) {
        guard case .key(let key) = input else { return }
        if key == "q" {
            isDone = true
        } else if let open {
            handle(key, in: open)
        } else {
            handleInMenu(key)
        }
    }

    package func update(in terminal: Terminal) {
        open?.run?.update()
    }

    package func draw(on canvas: inout Canvas) {
        if let open {
            open.draw(on: &canvas)
        } else {
            drawMenu(on: &canvas)
        }
    }

    private func handle(_ key: Key, in lesson: OpenLesson) {
        switch key {
        case .escape: open = nil
        case "n": openLesson((selected + 1) % Lesson.all.count)
        default: lesson.handle(key)
        }
    }

    private func handleInMenu(_ key: Key) {
        switch key {
        case "j", .down: selected = min(selected + 1, Lesson.all.count - 1)
        case "k", .up: selected = max(selected - 1, 0)
        case .enter, .right, " ": openLesson(selected)
        default: break
        }
    }

    private func drawMenu(on canvas: inout Canvas) {
        let page = canvas.bounds.inset(left: 1, right: 1)
        let body = page.inset(bottom: 1)
        let title =
            StyledText("inview learn", .heading) + StyledText("  ten lessons on cancelling, which really run", .bold)
        let heading: [StyledText] = [title, ""]
        let lines = heading + Lesson.all.indices.map(menuLine)
        // A low screen scrolls just enough to show the selection.
        let hiddenCount = max(0, heading.count + selected + 1 - body.height)
        canvas.write(Array(lines.dropFirst(hiddenCount)), in: body)
        canvas.write(.hints([("↑↓", "choose"), ("Enter", "open"), ("q", "quit")]), in: page.line(page.height - 1))
    }

    private func menuLine(_ index: Int) -> StyledText {
        let lesson = Lesson.all[index]
        let isSelected = index == selected
        let bar = StyledText(isSelected ? "┃" : " ", .accent)
        let number = "\(index + 1)".padded(to: 3, onLeft: true)
        let name = StyledText("\(number)  \(lesson.name)", isSelected ? .heading : .plain)
        return bar + name.padded(to: 20) + StyledText(lesson.title, isSelected ? .plain : .faint)
    }

    private func openLesson(_ index: Int) {
        let lesson = Lesson.all[index]
        selected = index
        open = OpenLesson(lesson, version: version, settings: lesson.settings.changed(by: changes), wakeUp: wakeUp)
    }
}
