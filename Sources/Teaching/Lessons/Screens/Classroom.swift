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

    package var nextUpdate: Seconds? { open?.isRunning == true ? Uptime.now + LessonRun.heartbeat : nil }

    package func handle(_ input: Input) {
        guard case .key(let key) = input else { return }
        switch (key, open) {
        case ("q", _): isDone = true
        case (.escape, _): open = nil
        case ("n", _?): openLesson((selected + 1) % Lesson.all.count)
        case (_, let lesson?): lesson.handle(key)
        case ("j", nil), (.down, nil): selected = min(selected + 1, Lesson.all.count - 1)
        case ("k", nil), (.up, nil): selected = max(selected - 1, 0)
        case (.enter, nil), (.right, nil), (" ", nil): openLesson(selected)
        default: break
        }
    }

    package func update(in terminal: Terminal) {
        open?.run?.update()
    }

    package func draw(on canvas: inout Canvas) {
        if let open { return open.draw(on: &canvas) }
        let page = canvas.bounds.inset(left: 1, right: 1)
        var lines: [StyledText] = [
            StyledText("inview learn", .heading) + StyledText("  ten lessons on cancelling, which really run", .bold),
            "",
        ]
        for (index, lesson) in Lesson.all.enumerated() {
            let name = StyledText(
                "\(index + 1)".padded(to: 3, onLeft: true) + "  " + lesson.name, index == selected ? .heading : .plain)
            lines.append(
                StyledText(index == selected ? "┃" : " ", .accent) + name.padded(to: 20)
                    + StyledText(lesson.title, index == selected ? .plain : .faint))
        }
        canvas.write(Array(lines.dropFirst(max(0, selected + 4 - page.height))), in: page.inset(bottom: 1))
        canvas.write(.hints([("↑↓", "choose"), ("Enter", "open"), ("q", "quit")]), in: page.line(page.height - 1))
    }

    private func openLesson(_ index: Int) {
        selected = index
        var settings = Lesson.all[index].settings
        for (setting, value) in changes where settings.values[setting] != nil { settings.values[setting] = value }
        open = OpenLesson(Lesson.all[index], version: version, settings: settings, wakeUp: wakeUp)
    }
}
