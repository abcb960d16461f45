/// The rule of every view, for a list that pauses: it is read only a little past what is in view.
extension BrowserModel {
    private static let readingOn: String = "reading on; any key stops"

    /// How many rows such a list should have read.
    package var rowsWanted: Int {
        // A search, a question and a fair sample need them all.
        if !order.query.isEmpty || !order.question.isEmpty || order.seed != nil { return .max }
        let screens = looksAhead ? lookAhead.screens : 0
        let beyond = screens * navigation.placesPerScreen + navigation.placesPerScreen / 2 + 1
        let lastInView = navigation.viewport.visible.last.map(order.row) ?? 0
        return max(lastInView + 1 + beyond, destination ?? 0)
    }

    mutating func jumpToLast() {
        navigation.jumpToLast()
        headFor(rowNumber: .max)
    }

    /// For a row that is not there yet. The selection follows the list's end until it is, or until the next key.
    mutating func headFor(rowNumber: Int) {
        guard list.pauses, !list.hasEnded, order.isListOrder, rowNumber > list.rows.count else { return }
        destination = rowNumber
        dialogue.message = .remark(Self.readingOn)
    }

    mutating func approachDestination() {
        guard let rowNumber = destination else { return }
        navigation.jump(to: min(rowNumber, list.rows.count) - 1)
        guard list.hasEnded || list.rows.count >= rowNumber else { return }
        destination = nil
        if dialogue.message == .remark(Self.readingOn) { dialogue.message = nil }
    }
}
