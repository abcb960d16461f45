import Graphics
import Platform
import ScreenBasics
import Support
import Terminal

/// The menu of lessons, and the one that is open.
package final class Classroom: Screen {
    /// Often enough for a timeline to grow smoothly.
    private static let frameInterval: Seconds = 0.03

    package private(set) var isDone: Bool = false
    private var selected: Int = 0
    /// The last key in the menu, if it was a digit.
    private var firstDigit: String?
    private var open: OpenLesson?
    private let wakeUp: WakeUp
    /// Given as flags. They apply to each lesson that has them.
    private let changes: [Setting: Int]
    private let version: Version

    package init(opening lesson: Lesson?, version: Version?, changes: [Setting: Int]) throws {
        wakeUp = try WakeUp()
        self.changes = changes
        self.version = version ?? .broken
        if let lesson { openLesson(lesson.number - 1) }
    }

    package func run() throws {
        // That ends its runs.
        defer { open = nil }
        try Terminal.run(self, graphics: Graphics.none, wakeUp: wakeUp)
    }

    package var nextUpdate: Seconds? {
        guard let open, open.isRunning else { return nil }
        return Uptime.now + Self.frameInterval
    }

    package func handle(_ input: Input) {
        if case .wheel(let count) = input { open?.scroll(by: count) }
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
        open?.update(size: Scroll.area(in: Rect(terminal.size)).size)
    }

    package func draw(on canvas: inout Canvas) {
        if let open {
            open.draw(on: &canvas)
        } else {
            drawMenu(on: &canvas)
        }
    }

    private func handle(_ key: Key, in lesson: OpenLesson) {
        if key == .escape, !lesson.isShowingServer {
            open = nil
            return
        }
        lesson.handle(key)
        if key == "n" || lesson.isDone { openLesson((selected + 1) % Lesson.all.count) }
    }

    private func handleInMenu(_ key: Key) {
        let earlierDigit = firstDigit.take()
        switch key {
        case "j", .down: selected = min(selected + 1, Lesson.all.count - 1)
        case "k", .up: selected = max(selected - 1, 0)
        case .home: selected = 0
        case .end: selected = Lesson.all.count - 1
        case .enter, .right, " ": openLesson(selected)
        case .character(let scalar): select(byDigit: String(scalar), after: earlierDigit)
        default: break
        }
    }

    /// 1 and then 2 is lesson 12.
    private func select(byDigit digit: String, after earlier: String?) {
        if let earlier, let lesson = Lesson.called(earlier + digit) {
            selected = lesson.number - 1
        } else if let lesson = Lesson.called(digit) {
            selected = lesson.number - 1
            firstDigit = digit
        }
    }

    private func drawMenu(on canvas: inout Canvas) {
        let page = canvas.bounds.inset(left: 1, right: 1)
        let body = page.inset(bottom: 1)
        let summary = "  \(Lesson.all.count) lessons on cancelling, in code that really runs"
        var lines = [StyledText("inview learn", .heading) + StyledText(summary, .bold)]
        var selectedLine = 0
        for part in Lesson.parts {
            lines.append(StyledText(part.title, .faint))
            for lesson in part.lessons {
                if lesson.number == selected + 1 { selectedLine = lines.count }
                lines.append(menuLine(for: lesson))
            }
        }
        // A low screen scrolls just enough to show the selection.
        canvas.write(Array(lines.dropFirst(max(0, selectedLine + 1 - body.height))), in: body)
        canvas.write(
            left: .hints([("↑↓", "choose"), ("Enter", "open"), ("q", "quit")]),
            right: StyledText("to mend them yourself: --exercises DIR", .faint), in: page.line(page.height - 1))
    }

    private func menuLine(for lesson: Lesson) -> StyledText {
        let isSelected = lesson.number == selected + 1
        let bar = StyledText(isSelected ? "┃" : " ", .accent)
        let number = "\(lesson.number)".padded(to: 3, onLeft: true)
        let name = StyledText("\(number)  \(lesson.name)", isSelected ? .heading : .plain)
        return bar + name.padded(to: 20) + StyledText(lesson.text.title, isSelected ? .plain : .faint)
    }

    private func openLesson(_ index: Int) {
        let lesson = Lesson.all[index]
        selected = index
        open = OpenLesson(lesson, at: version, settings: lesson.settings.changed(by: changes), wakeUp: wakeUp)
    }
}
