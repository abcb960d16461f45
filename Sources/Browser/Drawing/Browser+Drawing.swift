import Graphics
import Support
import Terminal

extension Browser {
    package func draw(on canvas: inout Canvas) {
        let layout = layout
        canvas.write(left: title, right: position, in: layout.header.inset(left: 1, right: 1))
        for (offset, item) in items.enumerated() {
            let view = RowView(
                row: item.row, status: pipeline.status(of: item.want), isSelected: item.index == viewport.selected,
                now: now)
            view.draw(on: &canvas, in: layout.frame(ofItem: offset), thumbnail: layout.thumbnail)
        }
        if showsInspector { inspector.draw(on: &canvas, in: layout.inspector, isFrozen: frozenInspector != nil) }
        StatusLine(activity: pipeline.activity, hints: hints).draw(
            on: &canvas, in: layout.status.inset(left: 1, right: 1))
        if list.isLoading, list.rows.count == 0 {
            let text = StyledText.spinner(at: now) + " Loading the list"
            canvas.write(text, in: layout.list.centering(CellSize(columns: text.width, rows: 1)))
        }
        if let failure = list.fatalFailure {
            let lines = [StyledText(failure.description), "", .hints([("r", "retry"), ("q", "quit")])]
            canvas.drawBox(title: "The list could not be loaded", lines: lines, border: .bad)
        }
        if mode == .help { drawHelp(on: &canvas) }
    }

    private var hints: [(key: String, meaning: String)] {
        (showsInspector ? [("p", "policy"), ("z", "freeze")] : settings.isDemo ? [("i", "inspector")] : []) + [
            ("?", "help")
        ]
    }

    private var title: StyledText {
        StyledText("inview", .heading) + StyledText("  " + settings.title, .bold)
    }

    private var position: StyledText {
        var parts: [StyledText] = []
        if let last = viewport.visible.last {
            let range = "\(Format.count(viewport.visible.lowerBound + 1))–\(Format.count(last + 1))"
            parts.append("\(range) of \(Format.count(viewport.count))\(list.isLoading ? "+" : "")")
        }
        if pipeline.scheduler.policy != .cancel {
            parts.append(StyledText("policy: \(pipeline.scheduler.policy)", .busy))
        }
        let delay = settings.pipeline.filterDelay
        let slowed = delay > 0 ? ", slowed \(Format.duration(delay))" : ""
        parts.append(
            StyledText(filter == .none ? "filter: none" : filter.rawValue) + StyledText("\(slowed) (f)", .faint))
        return .joining(parts)
    }

    private func drawHelp(on canvas: inout Canvas) {
        let lines = KeyBinding.all.map { binding in
            StyledText(binding.keys.map(\.name).joined(separator: " "), .heading).padded(to: 10)
                + StyledText(binding.summary)
        }
        canvas.drawBox(title: "Keys", lines: lines)
    }
}
