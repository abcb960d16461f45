import BrowserModel
import Catalog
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
        /// Of the animation that is playing, and why it is not.
        var frame: Rendition?
        var hindrance: Player.Hindrance?
        private(set) var draft: Draft?
        private(set) var recordPage: RecordPage?

        mutating func updateDraft(for model: BrowserModel, from pipeline: Pipeline) {
            let request = model.previewRequest
            if draft?.request != request { draft = request.map(Draft.init) }
            draft?.makeIfNeeded(from: pipeline)
        }

        /// Returns how many lines of the help or the record do not fit, if either is open.
        mutating func updatePage(for model: BrowserModel) -> Int? {
            if model.dialogue.mode == .help {
                return HelpView(model: model, graphicsSummary: graphicsSummary).hiddenCount
            }
            guard model.dialogue.mode == .record, let content = RecordPage.Content(of: model) else {
                recordPage = nil
                return nil
            }
            if recordPage?.content != content { recordPage = RecordPage(content) }
            return recordPage?.hiddenCount(in: model.navigation.layout.page)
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
        drawBody(on: &canvas, layout: layout)
        drawLabels(on: &canvas, in: layout.labels)
        if !layout.scoreboard.isEmpty, let scoreboard = extras.scoreboard {
            canvas.write(scoreboard.lines(width: layout.scoreboard.width), in: layout.scoreboard)
        }
        if let save { SavePanel(job: save).draw(on: &canvas, in: layout.jobs) }
        statusLine.draw(on: &canvas, in: layout.status.inset(left: 1, right: 1))
        Overlay(model: model, graphicsSummary: extras.graphicsSummary).draw(on: &canvas)
    }

    var arrangement: Arrangement { model.navigation.arrangement }

    private func drawBody(on canvas: inout Canvas, layout: Layout) {
        switch model.dialogue.mode {
        case .record:
            extras.recordPage?.draw(on: &canvas, in: layout.page, top: model.dialogue.scroll.top)
        case .fields(let cursor):
            FieldsPage(model: model, pipeline: pipeline, cursor: cursor).draw(on: &canvas)
        case .browsing, .help, .typing, .asking:
            if !arrangement.isFullScreen { drawRows(on: &canvas, layout: layout) }
            drawPreview(on: &canvas, layout: layout)
            if !layout.inspector.isEmpty { drawInspector(on: &canvas, in: layout.inspector) }
        }
    }

    private func drawLabels(on canvas: inout Canvas, in area: Rect) {
        // There the digits pick a picture.
        if case .fields = model.dialogue.mode { return }
        LabelBar(labels: model.view.labels, marks: model.marks.all).draw(on: &canvas, in: area)
    }

    /// `request` is nil for a row that is not here.
    private func view(of item: RowsInView.Item, request: PictureRequest?) -> RowView {
        var status = RowStatus(state: .new, lane: nil)
        if let request { status = pipeline.status(of: request) }
        if case .unreadable(let failure) = item.content { status = RowStatus(state: .failed(failure), lane: nil) }
        var beside: RowStatus?
        if arrangement.hasBeside {
            let second = model.besideRequest(for: item, purpose: request?.key.purpose ?? .thumbnail)
            beside = second.map(pipeline.status) ?? RowStatus(state: .new, lane: nil)
        }
        return RowView(
            item: item, status: status, beside: beside, isSelected: item.index == model.selectedRow,
            mark: MarkBadge(of: item.index, in: model.marks.all, labels: model.view.labels),
            fields: model.shownFields(of: item), showsNumber: !model.order.isListOrder, query: model.order.query,
            now: extras.now)
    }

    private func drawRows(on canvas: inout Canvas, layout: Layout) {
        let hasPictures = model.navigation.display.graphics != .none
        let range = model.range
        let tileNames = layout.isGrid ? TileNames(of: model.rowsInView.items) : nil
        for (offset, item) in model.rowsInView.items.enumerated() {
            var row = view(of: item, request: model.thumbnailRequest(for: item))
            row.isInRange = range?.contains(model.navigation.viewport.visible.lowerBound + offset) ?? false
            row.tileNames = tileNames
            let frame = layout.frame(ofItem: offset)
            if layout.isGrid {
                row.drawTile(on: &canvas, in: frame, layout: layout)
            } else {
                row.drawLine(on: &canvas, in: frame, layout: layout, hasPictures: hasPictures)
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
        if model.list.hasEnded, model.order.isSearching {
            return StyledText.spinner(at: extras.now) + " No match so far"
        }
        guard model.list.hasEnded, model.order.isNarrowed else {
            let rowCount = model.list.rows.count
            let soFar = rowCount > 0 ? ": \(Format.count(rowCount, "row"))" : ""
            return StyledText.spinner(at: extras.now) + " Loading the list\(soFar)"
        }
        if model.order.query.isEmpty, model.order.scope == .all {
            return StyledText("Nothing matches; w changes the condition, and Esc clears it", .faint)
        }
        if model.order.query.isEmpty {
            return StyledText("No \(model.order.scope.name) rows; Tab shows others", .faint)
        }
        return StyledText("Nothing matches; Esc clears the search", .faint)
    }

    private func drawPreview(on canvas: inout Canvas, layout: Layout) {
        guard !layout.previewPicture.isEmpty, let item = model.selectedItem else { return }
        let small = view(of: item, request: model.thumbnailRequest(for: item))
        var preview = PreviewView(
            large: view(of: item, request: model.previewRequest), thumbnail: small.status,
            besideThumbnail: small.beside,
            fields: model.record ?? [], draft: extras.draft?.picture)
        preview.frame = extras.frame
        preview.hindrance = extras.hindrance
        preview.closeUp = model.detailRequest.map { CloseUp($0, in: pipeline, now: extras.now) }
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
