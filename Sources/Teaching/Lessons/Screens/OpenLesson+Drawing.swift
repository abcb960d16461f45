import Browser
import Graphics
import Support
import Terminal

extension OpenLesson {
    private static let keywords: Set<Substring> = [
        "async", "await", "class", "else", "final", "for", "func", "guard", "if", "in", "init", "let", "override",
        "return", "static", "throws", "try", "var",
    ]

    func draw(on canvas: inout Canvas) {
        let screen = canvas.bounds.inset(left: 1, right: 1)
        let body = screen.inset(top: 1, bottom: 1)
        let titles = ["Idea"] + lesson.pages(of: version).map(\.title) + ["Run"]
        let tabs = titles.enumerated().map {
            StyledText($1, $0 == page ? Style(.standard, [.bold, .underline]) : .faint)
        }
        let badge = StyledText(" \(version) ", Style(version == .broken ? .red : .green, [.reverse, .bold]))
        canvas.write(
            left: StyledText(lesson.name, .heading) + " " + badge,
            right: .joining(tabs, with: StyledText(" ▸ ", .faint)), in: screen.line(0))
        if page == runPage {
            canvas.write(runLines(in: body.size), in: body)
        } else {
            let lines = page == 0 ? idea(width: min(body.width, 90)) : code(height: body.height, width: body.width)
            canvas.write(Array(lines.dropFirst(min(scroll, max(0, lines.count - body.height)))), in: body)
        }
        let action = run?.prompt != nil ? "step" : page >= runPage - 1 ? "run" : "on"
        canvas.write(
            .hints([
                ("Enter", action), ("←→", "pages"), ("Tab", "\(version.next)"), ("n", "next lesson"), ("Esc", "menu"),
                ("q", "quit"),
            ]), in: screen.line(screen.height - 1))
    }

    private var question: StyledText { StyledText("Predict: ", .heading) + StyledText(lesson.question) }

    private var settingsLine: StyledText {
        let entries = settings.present.map { setting in
            StyledText(
                isRunning ? "" : "\(setting.key)\(setting.choices.isEmpty ? "/" + setting.key.uppercased() : "") ",
                .heading)
                + StyledText("\(setting) ", .faint) + StyledText(settings.text(of: setting), isRunning ? .faint : .bold)
        }
        return .joining(entries + (isRunning ? [StyledText("locked while it runs", .faint)] : []), with: "  ")
    }

    private func idea(width: Int) -> [StyledText] {
        ["", StyledText(lesson.title, .bold), "", StyledText(lesson.explanation), "", question, "", settingsLine]
            .flatMap { $0.wrapped(to: width) }
    }

    private func code(height: Int, width: Int) -> [StyledText] {
        let lines = lesson.pages(of: version)[page - 1].lines.map(Self.coloured)
        let reminder = [""] + question.wrapped(to: width)
        return (lines.count < height ? [""] : []) + lines + (lines.count + reminder.count < height ? reminder : [])
    }

    private static func coloured(_ line: String) -> StyledText {
        let comment = line.firstRange(of: "//")?.lowerBound ?? line.endIndex
        let words = line[..<comment].split(separator: " ", omittingEmptySubsequences: false)
        return .joining(
            words.map { StyledText(String($0), keywords.contains($0) ? Style(.magenta) : .plain) }, with: " ")
            + StyledText(String(line[comment...]), .good)
    }

    private func runLines(in size: CellSize) -> [StyledText] {
        guard let run else {
            return [settingsLine, ""]
                + (failure.map { StyledText($0.description, .bad) } ?? question).wrapped(to: size.columns)
        }
        let ending = ending(of: run).flatMap { $0.wrapped(to: size.columns) }
        let room = max(0, size.rows - ending.count - 4)
        let lanes = CellSize(
            columns: size.columns, rows: lesson.showsJobTables ? room / 2 - 1 : room - min(run.log.count, room / 2))
        var lines = Timeline(of: run.activity, now: run.lastUpdate, label: run.label).lines(in: lanes)
        let rest = CellSize(columns: size.columns, rows: room - lines.count)
        lines.append("")
        if lesson.showsJobTables {
            lines += JobTables(of: run.activity, name: run.label).lines(in: rest)
        } else {
            lines += run.log.suffix(rest.rows).map {
                StyledText(String($0.prefix(8)), .faint) + StyledText(String($0.dropFirst(8)))
            }
        }
        return [settingsLine, ""] + lines + [""] + ending
    }

    private func ending(of run: LessonRun) -> [StyledText] {
        if let result = run.result {
            return result.map { StyledText($0, .bold) } + [
                StyledText("For real: ", .faint) + StyledText(lesson.realFile, .accent)
            ]
        }
        if let prompt = run.prompt { return [StyledText("Press Enter to \(prompt).", .busy)] }
        // It moves only when the screen's thread is free, which is the point of the first lesson.
        return [.spinner(at: run.lastUpdate) + " \(Format.decimal(run.lastUpdate - run.started, places: 2)) s"]
    }
}
