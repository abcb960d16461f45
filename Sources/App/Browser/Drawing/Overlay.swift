import BrowserModel
import Graphics
import ScreenBasics
import Support
import Terminal

/// The box in front of the rows, if there is one: a failed list, the help, a question or a complaint.
struct Overlay {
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
        case .help: HelpView(model: model, graphicsSummary: graphicsSummary).draw(on: &canvas)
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
        case .asking(.runOnMarked(let userKey, let rowCount)):
            let answers = [("y", "all \(Format.count(rowCount))"), ("s", "only the selected row"), ("n", "none")]
            canvas.drawBox(
                title: "Labelled rows are marked rows",
                lines: ["Run " + .clipped(userKey.command, .bold) + " on them?", "", .hints(answers)], border: .busy)
        case .typing(let prompt):
            if let complaint = prompt.complaint { draw(complaint: complaint, on: &canvas) }
        case .browsing, .record, .fields: break
        }
    }

    /// Under the line that is being typed.
    private func draw(complaint: String, on canvas: inout Canvas) {
        let page = model.navigation.layout.page
        var lines = StyledText(complaint, .bad).wrapped(to: page.width)
        lines.append(StyledText(String(repeating: "─", count: page.width), .faint))
        canvas.fill(Rect(x: 0, y: page.y, width: canvas.size.columns, height: min(lines.count, page.height)))
        canvas.write(lines, in: page)
    }
}
