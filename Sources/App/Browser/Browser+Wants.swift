import Catalog
import Graphics
import Pipeline

/// A row in view.
struct Item {
    let index: RowIndex
    let row: Row
    let want: Want
}

/// The selected row, large.
struct Preview {
    let item: Item
    let fields: [Field]
    /// Enlarged from the thumbnail, for as long as there is nothing better.
    var draft: Rendition?
}

/// The one rule of every view: what is visible is wanted, and the pipeline cancels the rest.
extension Browser {
    /// The selected row first, then top to bottom, then the preview.
    var wants: [Want] {
        guard !arrangement.isFullScreen else { return [preview?.item.want].compactMap(\.self) }
        let selected = items.filter { $0.index == selectedRow }
        var wants = (selected + items.filter { $0.index != selectedRow }).map(\.want)
        // The preview goes on from the thumbnail's bytes, so it waits for those. The teaching policies do without it.
        if let large = preview?.item.want, let small = selected.first?.want, pipeline.status(of: small).picture != nil,
            pipeline.scheduler.policy == .cancel
        {
            wants.append(large)
        }
        return wants
    }

    var layout: Layout {
        Layout(size: screenSize, arrangement: arrangement, display: display, showsJobs: saving != nil)
    }

    var selectedRow: RowIndex? { viewport.count > 0 ? order.row(at: viewport.selected) : nil }

    func fitViewport() {
        let layout = layout
        viewport.fit(count: order.count(in: list.rows), lines: layout.lines, columns: layout.columns)
    }

    func showWhatIsInView() {
        arrange()
        var shown: [Want] = []
        // Showing takes in results, and a finished thumbnail makes its preview wanted.
        repeat {
            shown = wants
            pipeline.show(shown)
        } while shown != wants
        if replaceDeadThumbnails() { return showWhatIsInView() }
        for want in arrangement.isFullScreen ? shown : items.map(\.want) {
            tally.record(pipeline.status(of: want).state, of: want.key.row)
        }
        guard let want = preview?.item.want, preview?.draft == nil, pipeline.status(of: want).picture == nil else {
            return
        }
        preview?.draft = pipeline.anyPicture(of: want.key.row).flatMap {
            Rendition(draftOf: $0.unfiltered, options: want.options)
        }
    }

    private func replaceDeadThumbnails() -> Bool {
        let dead = items.filter { item in
            if case .failed = pipeline.status(of: item.want).state {
                item.want.location != item.row.picture
            } else {
                false
            }
        }
        for item in dead { deadThumbnails[item.index] = true }
        pipeline.retry(dead.map(\.want))
        return !dead.isEmpty
    }

    private func arrange() {
        fitViewport()
        let layout = layout
        let known = Dictionary(uniqueKeysWithValues: items.map { ($0.index, $0.row) })
        let options = RenderOptions(box: layout.thumbnail, filter: filter, display: display)
        items = viewport.visible.map(order.row).map { index in
            let row = known[index] ?? list.rows[index]
            return Item(
                index: index, row: row,
                want: Want(
                    key: WorkKey(row: index), location: deadThumbnails[index] ? row.picture : row.thumbnail,
                    options: options
                ))
        }
        guard let item = items.first(where: { $0.index == selectedRow }), !layout.previewPicture.isEmpty else {
            return preview = nil
        }
        let want = Want(
            key: WorkKey(row: item.index, purpose: .preview), location: item.row.picture,
            options: RenderOptions(box: layout.previewPicture.size, filter: filter, display: display))
        if preview?.item.want != want {
            preview = Preview(
                item: Item(index: item.index, row: item.row, want: want), fields: list.rows.fields(at: item.index))
        }
    }
}
