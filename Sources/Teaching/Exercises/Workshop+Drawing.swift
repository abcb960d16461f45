import Graphics
import Lessons
import ScreenBasics
import Support
import Terminal

extension Workshop {
    private static let mostLanes: Int = 8
    /// Most scenes of an exercise are about this long.
    private static let leastSpan: Seconds = 0.3

    package func draw(on canvas: inout Canvas) {
        let screen = canvas.bounds.inset(left: 1, right: 1)
        let area = Scroll.area(in: canvas.bounds)
        let title = isListing ? "Exercises" : "\(lesson.number) \(lesson.name)"
        canvas.write(left: StyledText(title, .heading), right: progress, in: screen.line(0))
        canvas.write(isListing ? list(height: area.height) : scroll.visible(body(in: area.size)), in: area)
        canvas.write(.hints(keys), in: screen.line(screen.height - 1))
    }

    func body(in size: CellSize) -> [StyledText] {
        let width = size.columns
        let text = lesson.text
        var lines = StyledText(watcher.folder.file(lesson.exercisePath), .accent)
            .paragraph(width: width, after: StyledText("Edit  ", .faint))
        lines += StyledText(text.goal).paragraph(width: width, after: StyledText("Goal  ", .faint))
        for hint in text.hints.prefix(hintCounts[lesson.name] ?? 0) {
            lines += StyledText(hint, .busy).paragraph(width: width, after: StyledText("Hint  ", .faint))
        }
        return lines + [""] + report(width: width)
    }

    private var progress: StyledText {
        let marks = StyledText.joining(Lesson.all.map(mark), with: "")
        return marks + "  \(watcher.passed.count) of \(Lesson.all.count) passed"
    }

    private func mark(of other: Lesson) -> StyledText {
        let emphasis: Style.Emphasis = other.name == lesson.name && !isListing ? .reverse : []
        if watcher.passed.contains(other.name) { return StyledText("✓", Style(.green, emphasis)) }
        if watcher.outcomes[other.name] != nil { return StyledText("✗", Style(.red, emphasis)) }
        return StyledText("·", Style(.standard, emphasis))
    }

    private var keys: [(key: String, meaning: String)] {
        if isListing { return [("↑↓", "choose"), ("Enter", "open"), ("q", "quit")] }
        let hintsLeft = lesson.text.hints.count - (hintCounts[lesson.name] ?? 0)
        let hint = hintsLeft > 0 ? [("h", "hint (\(hintsLeft) left)")] : [("h", "hide hints")]
        return hint + [("n", "next"), ("p", "previous"), ("l", "list"), ("r", "check again"), ("q", "quit")]
    }

    private func list(height: Int) -> [StyledText] {
        let lines = Lesson.all.map { other in
            let isSelected = other.name == lesson.name
            let number = "\(other.number)".padded(to: 3, onLeft: true)
            let name = StyledText("\(number)  \(other.name)", isSelected ? .heading : .plain).padded(to: 20)
            let title = StyledText(other.text.title, isSelected ? .plain : .faint)
            return StyledText(isSelected ? "┃" : " ", .accent) + mark(of: other) + name + title
        }
        return Array(([""] + lines).dropFirst(max(0, lesson.number + 1 - height)))
    }

    private func report(width: Int) -> [StyledText] {
        switch watcher.outcomes[lesson.name] {
        case .doesNotCompile(let errors):
            return [StyledText("✗ It does not compile.", Style(.red, .bold))] + lines(of: errors, width: width)
        case .ran(let recording) where recording.verdict == .passed:
            let story = story(of: recording.scenes.first, isLive: false, width: width)
            return praise(width: width) + story
        case .ran(let recording):
            let reason = StyledText(Outcome.ran(recording).reason, .bold)
            let story = story(of: recording.scenes.last, isLive: false, width: width)
            return reason.paragraph(width: width, after: StyledText("✗ ", Style(.red, .bold))) + story
        case nil: return workUnderWay(width: width)
        }
    }

    private func workUnderWay(width: Int) -> [StyledText] {
        guard let trial = watcher.trial, trial.lesson.name == lesson.name, case .running(let run) = trial.state else {
            return [.spinner(at: now) + " Building"]
        }
        return [.spinner(at: now) + " Checking"] + story(of: run.recording.scenes.last, isLive: true, width: width)
    }

    private func praise(width: Int) -> [StyledText] {
        let isLast = watcher.passed.count == Lesson.all.count
        let words = isLast ? "✓ Passed, and so have all the others." : "✓ Passed. Enter goes on to the next."
        let compare = StyledText("To compare with the lesson's answer: ", .faint)
        let command = StyledText("inview learn \(lesson.number) --mended", .accent)
        return [StyledText(words, Style(.green, .bold))] + (compare + command).paragraph(width: width)
    }

    private func story(of scene: SceneRecord?, isLive: Bool, width: Int) -> [StyledText] {
        guard let scene else { return [] }
        let column = Timelines.Column(title: StyledText(scene.title, .heading), scene: scene, isLive: isLive)
        let timeline = Timelines([column], leastSpan: Self.leastSpan).lines(width: width, mostLanes: Self.mostLanes)
        return [""] + timeline + [""] + scene.log.flatMap { $0.lines(width: width) }
    }

    private func lines(of errors: CompilerErrors, width: Int) -> [StyledText] {
        errors.entries.flatMap { entry in
            let excerpt = entry.excerpt.flatMap { line in
                let pointsAtIt = line.contains("`-") || line.contains("|-")
                return pointsAtIt ? StyledText(line, .bad).wrapped(to: width) : [StyledText(line).truncated(to: width)]
            }
            return [""] + StyledText(entry.message, .bold).wrapped(to: width) + excerpt
        }
    }
}
