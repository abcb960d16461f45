import BrowserModel
import Support
import Terminal

/// The box in front of the rows, if there is one: a failed list, the help or a question.
struct Overlay {
    private static let keyWidth: Int = 9
    private static let helpColumnWidth: Int = 39
    private static let mostLinesAboutList: Int = 8

    let model: BrowserModel
    let graphicsSummary: String

    func draw(on canvas: inout Canvas) {
        if let failure = model.list.fatalFailure {
            canvas.drawBox(
                title: "The list could not be loaded",
                lines: [StyledText(failure.description), "", .hints([("r", "retry"), ("q", "quit")])], border: .bad)
            return
        }
        switch model.dialogue.mode {
        case .help: canvas.drawBox(title: "Keys", lines: help)
        case .asking(.restoreMarks(let count)):
            let verb = count == 1 ? "was" : "were"
            let text = StyledText("\(Format.count(count, "mark")) on this list \(verb) never printed.")
            canvas.drawBox(
                title: "Marks from last time",
                lines: [text, "", .hints([("y", "restore"), ("n", "not now"), ("D", "discard")])])
        case .asking(.quitWhileSaving):
            canvas.drawBox(
                title: "A save is running",
                lines: ["Cancel it and quit?", "", .hints([("y", "quit"), ("n", "stay")])], border: .busy)
        case .browsing, .typing: break
        }
    }

    private var help: [StyledText] {
        let entries = KeyBinding.all.map { binding in
            StyledText(binding.keyNames, .heading).padded(to: Self.keyWidth) + StyledText(binding.summary)
        }
        let half = entries.count.dividedRoundingUp(by: 2)
        var lines = StyledText.sideBySide(Array(entries[..<half]), Array(entries[half...]), at: Self.helpColumnWidth)
        lines.append("")
        lines.append(StyledText("Graphics: ", .faint) + StyledText(graphicsSummary))
        let failures = model.list.failures.map { StyledText($0.description, .bad) }
        let notices = model.list.notices.map { StyledText($0) }
        for line in (failures + notices).prefix(Self.mostLinesAboutList) {
            lines.append(StyledText("List: ", .faint) + line)
        }
        return lines
    }
}
