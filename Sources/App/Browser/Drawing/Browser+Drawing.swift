import Graphics
import Support
import Terminal

extension Browser {
    package func draw(on canvas: inout Canvas) {
        let layout = layout
        drawHeader(on: &canvas, in: layout.header.inset(left: 1, right: 1))
        if !arrangement.isFullScreen { drawRows(on: &canvas, layout: layout) }
        if let preview {
            let thumbnail = items.first { $0.index == preview.item.index }.map { pipeline.status(of: $0.want) }
            PreviewView(preview: preview, row: view(of: preview.item), thumbnail: thumbnail).draw(
                on: &canvas, layout: layout, isFullScreen: arrangement.isFullScreen)
        }
        if !layout.inspector.isEmpty {
            inspector.draw(on: &canvas, in: layout.inspector, isFrozen: frozenInspector != nil)
        }
        saving?.draw(on: &canvas, in: layout.jobs)
        let sample = order.seed.map { _ in StyledText(tally.summary(marks: marking.rows), .bold) }
        StatusLine(activity: pipeline.activity, message: message, tally: sample, hints: hints).draw(
            on: &canvas, in: layout.status.inset(left: 1, right: 1))
        drawOverlay(on: &canvas)
    }

    private func view(of item: Item) -> RowView {
        RowView(
            item: item, status: pipeline.status(of: item.want), isSelected: item.index == selectedRow,
            isMarked: marking.rows[item.index], showsNumber: !order.isListOrder, query: order.query, now: now)
    }

    private func drawRows(on canvas: inout Canvas, layout: Layout) {
        for (offset, item) in items.enumerated() {
            let frame = layout.frame(ofItem: offset)
            if layout.isGrid {
                view(of: item).drawTile(on: &canvas, in: frame, thumbnail: layout.thumbnail)
            } else {
                view(of: item).draw(
                    on: &canvas, in: frame,
                    thumbnail: display.graphics == .none ? CellSize(columns: 0, rows: 0) : layout.thumbnail)
            }
        }
        if viewport.lineCount > viewport.lines {
            let bar = layout.scrollBar
            let length = max(1, bar.height * viewport.lines / viewport.lineCount)
            canvas.fill(bar, with: StyledText("│", .faint))
            canvas.fill(
                bar.inset(top: (bar.height - length) * viewport.topLine / (viewport.lineCount - viewport.lines)).top(
                    length), with: "█")
        }
        guard items.isEmpty, list.fatalFailure == nil else { return }
        let read = list.rows.count > 0 ? ": \(Format.count(list.rows.count, "row"))" : ""
        let none =
            order.query.isEmpty ? "No \(order.scope) rows; Tab shows others" : "Nothing matches; Esc clears the search"
        let isWaiting = list.isLoading || (order.query.isEmpty && order.scope == .all)
        let text = isWaiting ? StyledText.spinner(at: now) + " Loading the list\(read)" : StyledText(none, .faint)
        canvas.write(text, in: layout.list.centering(CellSize(columns: text.width, rows: 1)))
    }

    private var hints: [(key: String, meaning: String)] {
        if case .typing(let prompt) = mode {
            return [("Esc", "cancel"), ("Enter", prompt.purpose == .search ? "keep" : "go")]
        }
        if arrangement.isFullScreen { return [("h l", "previous, next"), ("Esc", "back")] }
        return
            (arrangement.showsInspector
            ? [("p", "policy"), ("z", "freeze")] : settings.isDemo ? [("i", "inspector")] : []) + [("?", "help")]
    }
}
