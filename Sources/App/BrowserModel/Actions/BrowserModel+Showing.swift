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

    /// The preview, unless something lies over it or it is held still to be looked at closely.
    package var playingRequest: PictureRequest? {
        guard !zoom.isOn, navigation.display.graphics != .none else { return nil }
        switch dialogue.mode {
        case .browsing, .typing: return previewRequest
        case .help, .record, .fields, .asking: return nil
        }
    }

    /// A row's second picture. There is none until its address has come.
    package func besideRequest(for item: RowsInView.Item, purpose: WorkKey.Purpose) -> PictureRequest? {
        guard let column = fields.beside, let address = value(of: .listed(column), in: item) else { return nil }
        // It may come with the annotations at the list's end, and a failure would outlast that.
        guard !address.isEmpty || list.hasEnded else { return nil }
        let layout = navigation.layout
        let box = purpose == .thumbnail ? layout.thumbnail : layout.besidePreview.size
        return request(for: Field(name: column.name, value: address), of: item.index, purpose: purpose, in: box)
    }

    /// One for each of `candidates`, unless the screen has no room for them.
    package var candidateRequests: [PictureRequest] {
        guard let selectedRow else { return [] }
        let candidates = candidates
        return zip(candidates, navigation.layout.frames(ofCandidates: candidates.count)).compactMap { field, frame in
            request(for: field, of: selectedRow, purpose: .thumbnail, in: frame.size)
        }
    }

    package var selectedItem: RowsInView.Item? {
        rowsInView.items.first { $0.index == selectedRow }
    }

    func request(for key: WorkKey, of row: Row, in layout: Layout) -> PictureRequest {
        switch key.purpose {
        case .thumbnail:
            let options = renderOptions(for: .thumbnail, in: layout.thumbnail, isGrid: layout.isGrid)
            return PictureRequest(key: key, picture: row.picture, smallVersion: row.thumbnail, options: options)
        case .preview, .detail:
            let options = renderOptions(for: .preview, in: layout.previewPicture.size, isGrid: layout.isGrid)
            return PictureRequest(key: key, picture: row.picture, options: options)
        }
    }

    mutating func showWhatIsInView() {
        rowsInView.show(navigation.viewport.visible.map(order.row), of: list.rows)
        let items = itemsByUrgency
        ask(.fetchRows(items.filter { $0.content == .notHereYet }.map(\.index)))
        showFields(of: items)
        let ahead = readAhead()
        ask(.show(requestsInView, ahead: ahead))
    }

    mutating func retryWhatIsInView() {
        rowsInView.retryFailed()
        var keys = rowsInView.items.map { WorkKey(row: $0.index) }
        keys += requestsInView.map(\.key).filter { !keys.contains($0) }
        ask(.retry(keys))
    }

    /// The most urgent first.
    private var requestsInView: [PictureRequest] {
        if case .fields = dialogue.mode { return candidateRequests }
        if dialogue.mode == .record { return [] }
        var requests: [PictureRequest?] = []
        for item in itemsByUrgency where !navigation.arrangement.isFullScreen {
            requests += [thumbnailRequest(for: item), besideRequest(for: item, purpose: .thumbnail)]
        }
        requests += [detailRequest, previewRequest]
        if let selectedItem { requests.append(besideRequest(for: selectedItem, purpose: .preview)) }
        return requests.compactMap(\.self)
    }

    private func request(for field: Field, of row: RowIndex, purpose: WorkKey.Purpose, in box: CellSize)
        -> PictureRequest?
    {
        guard !box.isEmpty else { return nil }
        return PictureRequest(
            key: WorkKey(row: row, purpose: purpose, field: field.name),
            picture: list.rows.picture(at: field.value, ofRow: row),
            options: renderOptions(for: purpose, in: box, isGrid: navigation.layout.isGrid))
    }

    /// The selected row first, then top to bottom.
    private var itemsByUrgency: [RowsInView.Item] {
        guard let selected = selectedItem else { return rowsInView.items }
        if navigation.arrangement.isFullScreen { return [selected] }
        return [selected] + rowsInView.items.filter { $0.index != selected.index }
    }

    private func renderOptions(for purpose: WorkKey.Purpose, in box: CellSize, isGrid: Bool) -> RenderOptions {
        guard purpose == .thumbnail else { return RenderOptions(box: box, filter: filter, display: navigation.display) }
        let display = navigation.display.forThumbnails
        return RenderOptions(box: box, filter: filter, display: display, isStacked: !isGrid)
    }
}
