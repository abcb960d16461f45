import BrowserModel
import Catalog
import Graphics
import Pipeline
import Requests
import ScreenBasics
import Support
import Terminal

/// The thumbnail enlarged, for as long as the preview has nothing better. It is made once, and not for each frame.
struct Draft {
    let request: PictureRequest
    private(set) var picture: Rendition?

    init(for request: PictureRequest) {
        self.request = request
    }

    mutating func makeIfNeeded(from pipeline: Pipeline) {
        guard picture == nil, pipeline.status(of: request).picture == nil else { return }
        guard let small = pipeline.anyPicture(like: request.key) else { return }
        picture = Rendition(draftOf: small.unfiltered, options: request.options)
    }
}

/// The selected picture as large as fits, and all that is known about it.
struct PreviewView {
    private static let leastLabelWidth: Int = 14
    private static let wholeRecordHint: StyledText = .hints([("R", "shows the whole record")])

    /// The row, with the status of its large picture.
    let large: RowView
    let thumbnail: RowStatus
    let besideThumbnail: RowStatus?
    let fields: [Field]
    let draft: Rendition?
    var frame: Rendition?
    var hindrance: Player.Hindrance?
    var closeUp: CloseUp?

    func draw(on canvas: inout Canvas, layout: Layout, isFullScreen: Bool) {
        if let failure {
            canvas.write(failure.onScreen, centredIn: layout.previewPicture)
        } else if let picture = bestPicture {
            canvas.draw(picture, in: layout.previewPicture)
        }
        if let beside = large.beside { draw(beside: beside, on: &canvas, in: layout.besidePreview) }
        let area = layout.previewText
        guard !isFullScreen, case .here(let row) = large.item.content else {
            let shown = StyledText.joining(large.fields.map(\.inRow)).truncated(to: area.width / 2)
            let parts = [shown, closeUp?.caption ?? "", failure == nil ? facts : ""].filter { $0.width > 0 }
            large.drawHeading(on: &canvas, in: area, right: .joining(parts))
            return
        }
        canvas.write(lines(about: row, in: area.size), in: area)
    }

    private func draw(beside: RowStatus, on canvas: inout Canvas, in area: Rect) {
        if let failure = beside.failure ?? besideThumbnail?.failure {
            canvas.write(failure.onScreen, centredIn: area)
        } else if let picture = beside.picture ?? beside.partial {
            canvas.draw(picture, in: area)
        }
    }

    private func lines(about row: Row, in size: CellSize) -> [StyledText] {
        let others = fields.filter { !$0.value.isEmpty && $0.value != row.name && $0.value != row.entry }
        let longestName = others.prefix(size.rows).map { StyledText.clipped($0.name).width }.max() ?? 0
        let labelWidth = max(Self.leastLabelWidth, min(longestName + 1, size.columns * 2 / 5))
        var parts = [
            StyledText.clipped(row.name, .bold).wrapped(to: size.columns), [facts],
            StyledText.clipped(Field.readable(row.address), .accent).wrapped(to: size.columns),
        ]
        for field in others.prefix(size.rows) {
            let value = StyledText.clipped(Field.readable(field.value))
            parts.append(value.wrapped(to: size.columns - labelWidth).labelled(field.name, width: labelWidth))
        }
        if parts.joined().count <= size.rows { return Array(parts.joined()) }

        // Long values share what room there is, so that one caption does not hide the other fields.
        let room = size.rows - 1
        var linesEach = 1
        while parts.reduce(0, { $0 + min($1.count, linesEach + 1) }) <= room { linesEach += 1 }
        let cut = parts.flatMap { $0.cut(to: CellSize(columns: size.columns, rows: linesEach)) }
        return cut.prefix(max(1, room)) + [Self.wholeRecordHint]
    }

    /// A partial picture has the thumbnail behind it, so it is never worse than the draft.
    private var bestPicture: Rendition? {
        if let finished = closeUp?.picture ?? frame ?? large.status.picture { return finished }
        return large.status.partial ?? draft
    }

    private var failure: Failure? {
        if let failure = closeUp?.failure { return failure }
        if large.status.isSettled { return large.status.failure }
        return thumbnail.failure
    }

    private var whyItStandsStill: StyledText {
        switch hindrance {
        case .slowLine: StyledText(" · paused: slow line", .busy)
        case .failure(let failure): StyledText(" · \(failure)", .busy)
        case nil: ""
        }
    }

    private var facts: StyledText {
        guard case .here(let row) = large.item.content else { return large.detail() }
        let hasNews = large.status.picture != nil || large.status.lane != nil
        if hasNews, failure == nil { return large.detail() + whyItStandsStill }
        // A small version's size is not the picture's.
        guard row.thumbnail == row.picture, let picture = thumbnail.picture else { return "" }
        return picture.facts
    }
}
