import BrowserModel
import Graphics
import Pipeline
import Requests
import Saving
import ScreenBasics
import Support
import Terminal

/// The whole screen. Drawing only reads: the model for what is shown, the pipeline for how each row is getting on.
struct BrowserView {
    /// What drawing needs that is no concern of the model's.
    struct Extras {
        var now: Seconds = 0
        var graphicsSummary: String = ""
        /// The inspector as it was when it was last frozen.
        var frozenInspector: Inspector?
        /// Only the demo has one, since only there does every policy face the same work.
        var scoreboard: Scoreboard?
        private(set) var preview: Preview?

        mutating func updatePreview(for model: BrowserModel, from pipeline: Pipeline, fetcher: FieldFetcher) {
            let request = model.previewRequest
            let showsFields = !model.navigation.arrangement.isFullScreen
            let fetched = fetcher.fields(at: showsFields ? request?.key.row : nil, of: model.list.rows)
            guard let request else {
                preview = nil
                return
            }
            if preview?.request != request || preview?.wasListWhole != model.list.hasEnded {
                let fields = model.list.rows.fields(at: request.key.row)
                preview = Preview(request: request, fields: fields, wasListWhole: model.list.hasEnded)
            }
            if let fetched { preview?.fields = fetched }
            preview?.makeDraftIfNeeded(from: pipeline)
        }
    }

    let model: BrowserModel
    let pipeline: Pipeline
    let save: SaveJob?
    let title: String
    let extras: Extras

    func draw(on canvas: inout Canvas) {
        let layout = model.navigation.layout
        let header = Header(
            model: model, title: title, policy: pipeline.policy, filterDelay: pipeline.settings.filterDelay)
        header.draw(on: &canvas, in: layout.header.inset(left: 1, right: 1))
        if !arrangement.isFullScreen { drawRows(on: &canvas, layout: layout) }
        drawPreview(on: &canvas, layout: layout)
        if !layout.inspector.isEmpty { drawInspector(on: &canvas, in: layout.inspector) }
        if !layout.scoreboard.isEmpty, let scoreboard = extras.scoreboard {
            canvas.write(scoreboard.lines(width: layout.scoreboard.width), in: layout.scoreboard)
        }
        if let save { SavePanel(job: save).draw(on: &canvas, in: layout.jobs) }
        statusLine.draw(on: &canvas, in: layout.status.inset(left: 1, right: 1))
        Overlay(model: model, graphicsSummary: extras.graphicsSummary).draw(on: &canvas)
    }

    private var arrangement: Arrangement { model.navigation.arrangement }

    private var statusLine: StatusLine {
        var sample: StatusLine.Sample?
        if model.order.seed != nil { sample = StatusLine.Sample(tally: pipeline.tally, marks: model.marks.rows) }
        return StatusLine(activity: pipeline.activity, message: model.dialogue.message, sample: sample, hints: hints)
    }

    private var hints: [(key: String, meaning: String)] {
        if case .typing(let prompt) = model.dialogue.mode {
            return [("Esc", "cancel"), ("Enter", prompt.purpose == .search ? "keep" : "go")]
        }
        if arrangement.isFullScreen { return [("h l", "previous, next"), ("Esc", "back")] }
        if arrangement.showsInspector { return [("p", "policy"), ("z", "freeze"), ("?", "help")] }
        if !model.navigation.layout.scoreboard.isEmpty { return [("p", "policy"), ("i", "inspector"), ("?", "help")] }
        if model.options.isDemo { return [("i", "inspector"), ("?", "help")] }
        return [("?", "help")]
    }

    /// `request` is nil for a row that is not here.
    private func view(of item: RowsInView.Item, request: PictureRequest?) -> RowView {
        var status = RowStatus(state: .new, lane: nil)
        if let request { status = pipeline.status(of: request) }
        if case .unreadable(let failure) = item.content { status = RowStatus(state: .failed(failure), lane: nil) }
        return RowView(
            item: item, status: status, isSelected: item.index == model.selectedRow,
            isMarked: model.marks.rows.contains(item.index), showsNumber: !model.order.isListOrder,
            query: model.order.query, now: extras.now)
    }

    private func drawRows(on canvas: inout Canvas, layout: Layout) {
        let hasPictures = model.navigation.display.graphics != .none
        for (offset, item) in model.rowsInView.items.enumerated() {
            let row = view(of: item, request: model.thumbnailRequest(for: item))
            let frame = layout.frame(ofItem: offset)
            if layout.isGrid {
                row.drawTile(on: &canvas, in: frame, thumbnail: layout.thumbnail)
            } else {
                row.drawLine(on: &canvas, in: frame, pictureWidth: hasPictures ? layout.thumbnail.columns : 0)
            }
        }
        drawScrollBar(on: &canvas, in: layout.scrollBar)
        if model.rowsInView.items.isEmpty, model.list.fatalFailure == nil {
            let text = whyNoRowIsShown
            canvas.write(text, in: layout.list.centering(CellSize(columns: text.width, rows: 1)))
        }
    }

    private func drawScrollBar(on canvas: inout Canvas, in bar: Rect) {
        let viewport = model.navigation.viewport
        let hiddenLines = viewport.lineCount - viewport.lines
        guard hiddenLines > 0 else { return }
        let thumbLength = max(1, bar.height * viewport.lines / viewport.lineCount)
        let thumbTop = (bar.height - thumbLength) * viewport.topLine / hiddenLines
        canvas.fill(bar, with: StyledText("│", .faint))
        canvas.fill(bar.inset(top: thumbTop).top(thumbLength), with: "█")
    }

    private var whyNoRowIsShown: StyledText {
        guard model.list.hasEnded, model.order.isNarrowed else {
            let rowCount = model.list.rows.count
            let soFar = rowCount > 0 ? ": \(Format.count(rowCount, "row"))" : ""
            return StyledText.spinner(at: extras.now) + " Loading the list\(soFar)"
        }
        if model.order.query.isEmpty {
            return StyledText("No \(model.order.scope.name) rows; Tab shows others", .faint)
        }
        return StyledText("Nothing matches; Esc clears the search", .faint)
    }

    private func drawPreview(on canvas: inout Canvas, layout: Layout) {
        guard !layout.previewPicture.isEmpty, let item = model.selectedItem else { return }
        let preview = PreviewView(
            large: view(of: item, request: model.previewRequest),
            thumbnail: view(of: item, request: model.thumbnailRequest(for: item)).status,
            fields: extras.preview?.fields ?? [], draft: extras.preview?.draft)
        preview.draw(on: &canvas, layout: layout, isFullScreen: arrangement.isFullScreen)
    }

    private func drawInspector(on canvas: inout Canvas, in area: Rect) {
        if arrangement.inspector == .frozen, let frozen = extras.frozenInspector {
            frozen.draw(on: &canvas, in: area, isFrozen: true)
        } else {
            let live = Inspector(
                of: pipeline, selected: model.selectedRow, scoreboard: extras.scoreboard, now: extras.now)
            live.draw(on: &canvas, in: area, isFrozen: false)
        }
    }
}
