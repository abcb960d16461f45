import BrowserModel
import Catalog
import Graphics
import Pipeline
import Requests
import Support
import Terminal

/// What is worked out once for a preview, rather than for each frame.
struct Preview {
    let request: PictureRequest
    var fields: [Field]
    /// Annotations may come at the end of the list, after their rows.
    let wasListWhole: Bool
    /// Enlarged from the thumbnail, for as long as there is nothing better.
    private(set) var draft: Rendition?

    init(request: PictureRequest, fields: [Field], wasListWhole: Bool) {
        self.request = request
        self.fields = fields
        self.wasListWhole = wasListWhole
    }

    mutating func makeDraftIfNeeded(from pipeline: Pipeline) {
        guard draft == nil, pipeline.status(of: request).picture == nil else { return }
        guard let small = pipeline.anyPicture(of: request.key.row) else { return }
        draft = Rendition(draftOf: small.unfiltered, options: request.options)
    }
}

/// The selected picture as large as fits, and all that is known about it.
struct PreviewView {
    private static let leastLabelWidth: Int = 14

    /// The row, with the status of its large picture.
    let large: RowView
    let thumbnail: RowStatus
    let fields: [Field]
    let draft: Rendition?

    func draw(on canvas: inout Canvas, layout: Layout, isFullScreen: Bool) {
        if let failure {
            canvas.write(failure.onScreen, centredIn: layout.previewPicture)
        } else if let picture = bestPicture {
            canvas.draw(picture, in: layout.previewPicture)
        }
        let area = layout.previewText
        guard !isFullScreen, case .here(let row) = large.item.content else {
            canvas.write(left: large.heading, right: failure == nil ? facts : "", in: area)
            return
        }
        var lines = StyledText.clipped(row.name, .bold).wrapped(to: area.width)
        lines.append(facts)
        lines += StyledText.clipped(row.address, .accent).wrapped(to: area.width)
        let others = fields.filter { !$0.value.isEmpty && $0.value != row.name && $0.value != row.entry }
        let shown = others.prefix(area.height)
        // Long values share what room there is, so that one description does not hide the other fields.
        let linesEach = max(1, (area.height - lines.count) / max(1, shown.count))
        let longestName = shown.map { StyledText.clipped($0.name).width }.max() ?? 0
        let labelWidth = max(Self.leastLabelWidth, min(longestName + 1, area.width * 2 / 5))
        for field in shown {
            lines += Self.lines(for: field, labelWidth: labelWidth, width: area.width, atMost: linesEach)
        }
        canvas.write(lines, in: area)
    }

    private static func lines(for field: Field, labelWidth: Int, width: Int, atMost limit: Int) -> [StyledText] {
        // One column is left for the sign that a value was cut.
        let wrapped = StyledText.clipped(field.value).wrapped(to: width - labelWidth - 1)
        var lines: [StyledText] = []
        for line in wrapped.prefix(limit) {
            let label = StyledText.clipped(lines.isEmpty ? field.name : "", .faint)
            lines.append(label.truncated(to: labelWidth - 1).padded(to: labelWidth) + line)
        }
        if wrapped.count > limit { lines[limit - 1] += "…" }
        return lines
    }

    /// A partial picture has the thumbnail behind it, so it is never worse than the draft.
    private var bestPicture: Rendition? {
        if let finished = large.status.picture { return finished }
        return large.status.partial ?? draft
    }

    private var failure: Failure? {
        if large.status.isSettled { return large.status.failure }
        return thumbnail.failure
    }

    private var facts: StyledText {
        guard case .here(let row) = large.item.content else { return large.detail() }
        let hasNews = large.status.picture != nil || large.status.lane != nil
        if hasNews, failure == nil { return large.detail() }
        // A small version's size is not the picture's.
        guard row.thumbnail == row.picture, let picture = thumbnail.picture else { return "" }
        return picture.facts
    }
}
