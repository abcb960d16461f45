import Graphics
import Pipeline
import Support
import Terminal

/// The selected picture as large as fits, and all that is known about it.
struct PreviewView {
    private static let labelWidth: Int = 14

    let preview: Preview
    let row: RowView
    let thumbnail: RowStatus?

    func draw(on canvas: inout Canvas, layout: Layout, isFullScreen: Bool) {
        let area = layout.previewText
        if let failure {
            let lines = StyledText("Failed to load: \(failure)", .bad).wrapped(to: layout.previewPicture.width)
            canvas.write(
                lines,
                in: layout.previewPicture.centering(CellSize(columns: lines.map(\.width).max() ?? 0, rows: lines.count))
            )
        } else if let picture = row.status.picture ?? preview.draft {
            canvas.draw(picture, in: layout.previewPicture)
        }
        guard !isFullScreen else {
            return canvas.write(left: row.heading, right: failure == nil ? facts : "", in: area)
        }
        let (name, address) = (preview.item.row.name, preview.item.row.address)
        var lines =
            RowView.text(name, .bold).wrapped(to: area.width) + [facts]
            + RowView.text(address, .accent).wrapped(to: area.width)
        let others = preview.fields.filter {
            !$0.value.isEmpty && $0.value != name && $0.value != preview.item.row.entry
        }.prefix(area.height)
        // Long values share what room there is, so that one description does not hide the other fields.
        let linesEach = max(1, (area.height - lines.count) / max(1, others.count))
        for field in others {
            let value = RowView.text(field.value).wrapped(to: area.width - Self.labelWidth - 1)
            for (number, line) in value.prefix(linesEach).enumerated() {
                let label = RowView.text(number == 0 ? field.name : "", .faint).truncated(to: Self.labelWidth - 1)
                    .padded(to: Self.labelWidth)
                lines.append(label + line + (number == linesEach - 1 && value.count > linesEach ? "…" : ""))
            }
        }
        canvas.write(lines, in: area)
    }

    private var sharesThumbnail: Bool { preview.item.row.thumbnail == preview.item.row.picture }

    private var failure: String? {
        if case .failed(let reason) = row.status.state { return reason }
        if case .failed(let reason) = thumbnail?.state, row.status.picture == nil { return reason }
        return nil
    }

    private var facts: StyledText {
        if row.status.picture != nil || row.status.lane != nil, failure == nil { return row.detail }
        return (sharesThumbnail ? thumbnail?.picture : nil).map { RowView.facts(of: $0) } ?? ""
    }
}
