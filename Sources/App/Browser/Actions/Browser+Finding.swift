import Catalog
import Support
import Terminal

extension Browser {
    var matchingRows: some Sequence<RowIndex> { (0..<viewport.count).lazy.map(order.row) }

    /// Takes in a search's result. A new query starts from the top; otherwise the selection stays on its row.
    func updateOrder() {
        let row = selectedRow
        let change = order.update(list.rows, isWhole: !list.isLoading)
        fitViewport()
        switch change {
        case .none: break
        case .newQuery: viewport.select(0)
        case .newRows: viewport.select(row.flatMap(order.place) ?? 0)
        }
        if viewport.count == 0 { arrangement.isFullScreen = false }
    }

    /// The rows are those of this moment, so that unmarking one does not make it vanish.
    func showNextScope() {
        let scope = order.scope.next
        let sets: [RowOrder.Scope: RowSet] = [.marked: marking.rows, .loaded: tally.loaded, .failed: tally.failed]
        order.narrow(to: scope, rows: sets[scope])
    }

    func jump(toRowNumber text: String) {
        guard let number = Int(text.filter { $0 != "," && $0 != " " }), number > 0, list.rows.count > 0 else {
            return message =
                text.isEmpty ? nil : StyledText("rows are numbered from 1 to \(Format.count(list.rows.count))", .bad)
        }
        guard let place = order.place(of: min(number, list.rows.count) - 1) else {
            return message = StyledText("row \(Format.count(number)) is not among those shown", .bad)
        }
        viewport.select(place)
    }
}
