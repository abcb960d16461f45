import Catalog
import Graphics
import Requests

/// The one rule of every view: what is visible is asked for, and the rest is cancelled.
extension BrowserModel {
    package func thumbnailRequest(for item: RowsInView.Item) -> PictureRequest? {
        guard case .here(let row) = item.content else { return nil }
        return request(for: WorkKey(row: item.index), of: row, in: navigation.layout)
    }

    /// The selected picture, large. There is none where the screen has no room for it.
    package var previewRequest: PictureRequest? {
        let layout = navigation.layout
        guard !layout.previewPicture.isEmpty, let item = selectedItem, case .here(let row) = item.content else {
            return nil
        }
        return request(for: WorkKey(row: item.index, purpose: .preview), of: row, in: layout)
    }

    package var selectedItem: RowsInView.Item? {
        rowsInView.items.first { $0.index == selectedRow }
    }

    func request(for key: WorkKey, of row: Row, in layout: Layout) -> PictureRequest {
        switch key.purpose {
        case .thumbnail:
            let options = renderOptions(for: layout.thumbnail)
            return PictureRequest(key: key, picture: row.picture, smallVersion: row.thumbnail, options: options)
        case .preview:
            let options = renderOptions(for: layout.previewPicture.size)
            return PictureRequest(key: key, picture: row.picture, options: options)
        }
    }

    mutating func showWhatIsInView() {
        rowsInView.show(navigation.viewport.visible.map(order.row), of: list.rows)
        let items = itemsByUrgency
        ask(.fetchRows(items.filter { $0.content == .notHereYet }.map(\.index)))
        var requests: [PictureRequest] = []
        if !navigation.arrangement.isFullScreen { requests = items.compactMap(thumbnailRequest) }
        if let previewRequest { requests.append(previewRequest) }
        let ahead = readAhead()
        ask(.show(requests, ahead: ahead))
    }

    mutating func retryWhatIsInView() {
        rowsInView.retryFailed()
        var keys = rowsInView.items.map { WorkKey(row: $0.index) }
        if let previewRequest { keys.append(previewRequest.key) }
        ask(.retry(keys))
    }

    /// The selected row first, then top to bottom.
    private var itemsByUrgency: [RowsInView.Item] {
        guard let selected = selectedItem else { return rowsInView.items }
        if navigation.arrangement.isFullScreen { return [selected] }
        return [selected] + rowsInView.items.filter { $0.index != selected.index }
    }

    private func renderOptions(for box: CellSize) -> RenderOptions {
        RenderOptions(box: box, filter: filter, display: navigation.display)
    }
}
