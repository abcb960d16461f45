import Support
import Terminal

extension Browser {
    func drawOverlay(on canvas: inout Canvas) {
        if let failure = list.fatalFailure {
            return canvas.drawBox(
                title: "The list could not be loaded",
                lines: [StyledText(failure.description), "", .hints([("r", "retry"), ("q", "quit")])], border: .bad)
        }
        switch mode {
        case .help: canvas.drawBox(title: "Keys", lines: help)
        case .asking(.restoreMarks(let count)):
            let text = "\(Format.count(count, "mark")) on this list \(count == 1 ? "was" : "were") never printed."
            canvas.drawBox(
                title: "Marks from last time",
                lines: [StyledText(text), "", .hints([("y", "restore"), ("n", "not now"), ("D", "discard")])])
        case .asking(.quitWhileSaving):
            canvas.drawBox(
                title: "A save is running",
                lines: ["Cancel it and quit?", "", .hints([("y", "quit"), ("n", "stay")])], border: .busy)
        case .browsing, .typing: break
        }
    }

    private var help: [StyledText] {
        let entries = Self.keyTable.map {
            StyledText($0.keys, .heading).padded(to: 9) + StyledText($0.summary)
        }
        let half = (entries.count + 1) / 2
        let keys = (0..<half).map { entries[$0].padded(to: 39) + (entries.dropFirst(half + $0).first ?? "") }
        let aboutList = list.failures.map { StyledText($0.description, .bad) } + list.notices.map { StyledText($0) }
        return keys + ["", StyledText("Graphics: ", .faint) + StyledText(graphicsSummary)]
            + aboutList.prefix(8).map { StyledText("List: ", .faint) + $0 }
    }
}
