import Browser
import Graphics
import ScreenBasics
import Support
import Terminal

extension OpenLesson {
    private static let keywords: Set<Substring> = [
        "async", "await", "class", "else", "final", "for", "func", "guard", "if", "in", "init", "let", "override",
        "return", "static", "throws", "try", "var",
    ]

    /// Longer lines are tiring to read.
    private static let widestProse: Int = 90

    func draw(on canvas: inout Canvas) {
        let screen = canvas.bounds.inset(left: 1, right: 1)
        let body = screen.inset(top: 1, bottom: 1)
        let badge = StyledText(" \(version) ", Style(version == .broken ? .red : .green, [.reverse, .bold]))
        canvas.write(left: StyledText(lesson.name, .heading) + " " + badge, right: tabs, in: screen.line(0))
        switch page {
        case 0: drawScrolled(idea(width: min(body.width, Self.widestProse)), on: &canvas, in: body)
        case runPage: canvas.write(runLines(in: body.size), in: body)
        default: drawScrolled(code(height: body.height, width: body.width), on: &canvas, in: body)
        }
        let hints = StyledText.hints([
            ("Enter", meaningOfEnter), ("←→", "pages"), ("Tab", "\(version.next)"), ("n", "next lesson"),
            ("Esc", "menu"), ("q", "quit"),
        ])
        canvas.write(hints, in: screen.line(screen.height - 1))
    }

    private func drawScrolled(_ lines: [StyledText], on canvas: inout Canvas, in area: Rect) {
        let overflow = max(0, lines.count - area.height)
        canvas.write(Array(lines.dropFirst(min(scroll, overflow))), in: area)
    }

    private var tabs: StyledText {
        let titles = ["Idea"] + lesson.pages(of: version).map(\.title) + ["Run"]
        let tabs = titles.enumerated().map { number, title in
            StyledText(title, number == page ? Style(.standard, [.bold, .underline]) : .faint)
        }
        return .joining(tabs, with: StyledText(" ▸ ", .faint))
    }

    private var meaningOfEnter: String {
        if awaitsStep { return "step" }
        return enterStartsRun ? "run" : "on"
    }

    private var question: StyledText { StyledText("Predict: ", .heading) + StyledText(lesson.question) }

    private var settingsLine: StyledText {
        var entries = settings.present.map(entry)
        if isRunning { entries.append(StyledText("locked while it runs", .faint)) }
        return .joining(entries, with: "  ")
    }

    private func entry(for setting: Setting) -> StyledText {
        let name = StyledText("\(setting) ", .faint)
        let value = settings.text(of: setting)
        if isRunning { return name + StyledText(value, .faint) }
        var keys = String(setting.key)
        // Choices go round, so they need no key for the way back.
        if setting.choices.isEmpty { keys += "/" + setting.key.uppercased() }
        return StyledText(keys + " ", .heading) + name + StyledText(value, .bold)
    }

    private func idea(width: Int) -> [StyledText] {
        ["", StyledText(lesson.title, .bold), "", StyledText(lesson.explanation), "", question, "", settingsLine]
            .flatMap { $0.wrapped(to: width) }
    }

    private func code(height: Int, width: Int) -> [StyledText] {
        let code = lesson.pages(of: version)[page - 1].lines.map(Self.coloured)
        let reminder = [""] + question.wrapped(to: width)
        guard code.count < height else { return code }
        let lines = [""] + code
        return lines.count + reminder.count <= height ? lines + reminder : lines
    }

    private static func coloured(_ line: String) -> StyledText {
        let comment = line.firstRange(of: "//")?.lowerBound ?? line.endIndex
        let words = line[..<comment].split(separator: " ", omittingEmptySubsequences: false)
        let styledWords = words.map { StyledText(String($0), keywords.contains($0) ? Style(.magenta) : .plain) }
        return .joining(styledWords, with: " ") + StyledText(String(line[comment...]), .good)
    }

    private func runLines(in size: CellSize) -> [StyledText] {
        let heading: [StyledText] = [settingsLine, ""]
        switch runState {
        case .notStarted: return heading + question.wrapped(to: size.columns)
        case .couldNotStart(let failure):
            return heading + StyledText(failure.description, .bad).wrapped(to: size.columns)
        case .started(let run):
            let ending: [StyledText] = ending(of: run).flatMap { $0.wrapped(to: size.columns) }
            let footing: [StyledText] = [""] + ending
            let rows = size.rows - heading.count - footing.count
            return heading + story(of: run, in: CellSize(columns: size.columns, rows: rows)) + footing
        }
    }

    /// The timeline, a blank line, and the tables or the log.
    private func story(of run: LessonRun, in size: CellSize) -> [StyledText] {
        let room = max(0, size.rows - 1)
        let laneRows = lesson.showsJobTables ? room / 2 - 1 : room - min(run.log.count, room / 2)
        let timeline = Timeline(of: run.activity, now: run.lastUpdate, label: run.label)
        let lanes = timeline.lines(in: CellSize(columns: size.columns, rows: laneRows))
        let rest = CellSize(columns: size.columns, rows: room - lanes.count)
        if lesson.showsJobTables { return lanes + [""] + JobTables(of: run.activity, name: run.label).lines(in: rest) }
        let log = run.log.suffix(rest.rows).map { StyledText($0.time, .faint) + StyledText($0.text) }
        return lanes + [""] + log
    }

    private func ending(of run: LessonRun) -> [StyledText] {
        if let result = run.result {
            let pointer = StyledText("For real: ", .faint) + StyledText(lesson.realFile, .accent)
            return result.map { StyledText($0, .bold) } + [pointer]
        }
        if let prompt = run.prompt { return [StyledText("Press Enter to \(prompt).", .busy)] }
        // It moves only when the screen's thread is free, which is the point of the first lesson.
        return [.spinner(at: run.lastUpdate) + " \(Format.decimal(run.lastUpdate - run.started, places: 2)) s"]
    }
}
